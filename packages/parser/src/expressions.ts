import { SyntaxFailure } from "./failure.ts";
import type { Scanner, Token } from "./scanner.ts";
import type { BinaryOperator, Expression, Loop, ObjectItem, Step } from "./syntax.ts";
import { type Embedded, readHeredoc, readQuoted } from "./templates.ts";
import { trimmed } from "./trimmed.ts";

const NO_STEPS: readonly Step[] = [];
const NUMBER = /^\d+(\.\d*)?([eE][+-]?\d+)?$/;

export const EMBEDDED: Embedded = { readExpression, readLoop };

export function readExpression(scanner: Scanner): Expression {
  let last = readOperation(scanner, 1);
  if (!scanner.at("?")) return last;
  const arms: [Expression, Expression][] = [];
  while (scanner.accept("?")) {
    const outer = scanner.enter(scanner.seesNewlines);
    arms.push([last, readExpression(scanner)]);
    scanner.leave(outer);
    if (!scanner.accept(":")) {
      scanner.fail(
        scanner.unexpected("Missing false expression in conditional", "Write it as: condition ? this : that."),
      );
    }
    last = readOperation(scanner, 1);
  }
  const { file } = scanner;
  for (const [condition, whenTrue] of arms.reverse()) {
    last = { kind: "conditional", file, start: condition.start, end: last.end, condition, whenTrue, whenFalse: last };
  }
  return last;
}

function precedenceOf(token: Token): number {
  switch (token) {
    case "||":
      return 1;
    case "&&":
      return 2;
    case "==":
    case "!=":
      return 3;
    case "<":
    case "<=":
    case ">":
    case ">=":
      return 4;
    case "+":
    case "-":
      return 5;
    case "*":
    case "/":
    case "%":
      return 6;
    default:
      return 0;
  }
}

function readOperation(scanner: Scanner, weakest: number): Expression {
  let left = readOperand(scanner);
  for (let precedence = precedenceOf(scanner.token); precedence >= weakest; precedence = precedenceOf(scanner.token)) {
    const operator = scanner.token as BinaryOperator;
    scanner.next();
    const right = readOperation(scanner, precedence + 1);
    left = { kind: "binary", file: scanner.file, start: left.start, end: right.end, operator, left, right };
  }
  return left;
}

const readOperand = (scanner: Scanner): Expression =>
  scanner.salvages ? salvageOperand(scanner) : readWholeOperand(scanner);

const OPERAND_STARTS: readonly Token[] = ["name", "number", '"', "heredoc", "[", "{", "(", "-", "!"];

/** The blanks where a value should be. */
const gap = (scanner: Scanner): Expression => ({
  kind: "invalid",
  ...scanner.range(scanner.previousEnd, scanner.start),
});

function salvageOperand(scanner: Scanner): Expression {
  const { start, token } = scanner;
  if (!OPERAND_STARTS.includes(token)) return gap(scanner);
  try {
    return readWholeOperand(scanner);
  } catch (thrown) {
    if (!(thrown instanceof SyntaxFailure)) throw thrown;
    scanner.fail(thrown);
    return { kind: "invalid", ...scanner.range(start) };
  }
}

function readWholeOperand(scanner: Scanner): Expression {
  const { file, start, token } = scanner;
  if (token === "-" || token === "!") {
    const outer = scanner.enter(scanner.seesNewlines);
    scanner.next();
    const operand = readOperand(scanner);
    scanner.leave(outer);
    return { kind: "unary", file, start, end: operand.end, operator: token, operand };
  }
  const source = token === "name" ? readNamed(scanner) : readTerm(scanner);
  const steps = readSteps(scanner);
  return steps === NO_STEPS ? source : { kind: "traversal", file, start, end: scanner.previousEnd, source, steps };
}

function readNamed(scanner: Scanner): Expression {
  const { file, start, end } = scanner;
  const name = scanner.take();
  if (scanner.at("(") || scanner.at("::")) return readCall(scanner, name, start);
  if (name === "true" || name === "false" || name === "null") {
    return { kind: "literal", file, start, end, value: name === "null" ? null : name === "true" };
  }
  const steps = readSteps(scanner);
  return { kind: "reference", file, start, end: scanner.previousEnd, name, steps };
}

function readTerm(scanner: Scanner): Expression {
  switch (scanner.token) {
    case '"':
      return readQuoted(scanner, EMBEDDED);
    case "heredoc":
      return readHeredoc(scanner, EMBEDDED);
    case "number":
      return readNumber(scanner);
    case "[":
      return readTuple(scanner);
    case "{":
      return readObject(scanner);
    case "(": {
      const { file, start } = scanner;
      const outer = open(scanner);
      const inner = readExpression(scanner);
      if (!scanner.at(")")) scanner.fail(scanner.unexpected("Unbalanced parentheses", 'A ")" is needed here.'));
      return { kind: "parentheses", file, start, end: close(scanner, outer), inner };
    }
    case "end":
      throw scanner.unexpected("Missing expression", "The text ends where a value should begin.");
    case "newline":
      throw scanner.unexpected(
        "Invalid expression",
        "The line ends where a value should begin. To go on over several lines, put the expression in parentheses.",
      );
    default:
      throw scanner.unexpected("Invalid expression", "A value, a reference or a function call should begin here.");
  }
}

function open(scanner: Scanner): boolean {
  const outer = scanner.enter(false);
  scanner.next();
  return outer;
}

/** Moves past a closing bracket and gives its end. */
function close(scanner: Scanner, outer: boolean): number {
  scanner.leave(outer);
  scanner.next();
  return scanner.previousEnd;
}

/** At the end of the file, the bracket that was left open is the useful place. */
function unclosed(scanner: Scanner, opening: number, what: string): SyntaxFailure | undefined {
  if (!scanner.at("end")) return undefined;
  const detail = "The file ends before this bracket is closed.";
  return new SyntaxFailure(`Unterminated ${what}`, detail, scanner.range(opening, opening + 1));
}

function readNumber(scanner: Scanner): Expression {
  const { file, start, end } = scanner;
  const text = scanner.text.slice(start, end);
  if (end - start > 2 && !NUMBER.test(text)) {
    throw scanner.unexpected("Invalid number literal", "This is not a number. If it is text, put it in quotes.");
  }
  scanner.next();
  return { kind: "number", file, start, end, text };
}

function readSteps(scanner: Scanner): readonly Step[] {
  if (!scanner.at(".") && !scanner.at("[")) return NO_STEPS;
  const steps: Step[] = [];
  let inAttributeSplat = false;
  do {
    const bracketed = scanner.at("[");
    const step = bracketed ? readBracketStep(scanner) : readDotStep(scanner);
    if (bracketed) inAttributeSplat = false;
    else if (step.kind === "splat") {
      if (inAttributeSplat) {
        throw new SyntaxFailure("Nested splat expression not allowed", "One .* cannot follow another. Use [*].", step);
      }
      inAttributeSplat = true;
    }
    steps.push(step);
  } while (scanner.at(".") || scanner.at("["));
  return trimmed(steps);
}

function readDotStep(scanner: Scanner): Step {
  const { file, start } = scanner;
  scanner.next();
  const { end } = scanner;
  if (scanner.at("name")) return { kind: "attribute", file, start, end, name: scanner.take() };
  if (scanner.accept("*")) return { kind: "splat", file, start, end, attributesOnly: true };
  if (!scanner.at("number")) {
    if (scanner.salvages) return { kind: "attribute", file, start, end: start + 1, name: "" };
    throw scanner.unexpected("Invalid attribute name", "A name must follow the dot.");
  }
  if (scanner.text.slice(scanner.start, end).includes(".")) {
    throw scanner.unexpected("Invalid legacy index syntax", "Write two indexes in a row with brackets: [0][1].");
  }
  return { kind: "index", file, start, end, key: readNumber(scanner), dotted: true };
}

function readBracketStep(scanner: Scanner): Step {
  const { file, start } = scanner;
  const outer = open(scanner);
  const key = scanner.accept("*") ? undefined : readExpression(scanner);
  if (!scanner.at("]")) {
    scanner.fail(scanner.unexpected(`Missing close bracket on ${key ? "" : "splat "}index`, 'A "]" is needed here.'));
  }
  const end = close(scanner, outer);
  return key
    ? { kind: "index", file, start, end, key, dotted: false }
    : { kind: "splat", file, start, end, attributesOnly: false };
}

function readCall(scanner: Scanner, firstName: string, start: number): Expression {
  let name = firstName;
  while (scanner.accept("::")) {
    if (!scanner.at("name")) throw scanner.unexpected("Missing function name", 'A name must follow "::".');
    name += `::${scanner.take()}`;
  }
  if (!scanner.at("(")) throw scanner.unexpected("Missing open parenthesis", 'A name with "::" can only be called.');
  const nameRange = scanner.range(start, scanner.previousEnd);
  const opening = scanner.start;
  const outer = open(scanner);
  const args: Expression[] = [];
  let expandsLast = false;
  while (!scanner.at(")")) {
    args.push(readExpression(scanner));
    expandsLast = scanner.accept("...");
    if (scanner.at(")")) break;
    if (!expandsLast && scanner.accept(",")) continue;
    scanner.fail(
      expandsLast
        ? scanner.unexpected("Missing closing parenthesis", 'Only the last argument can have "...".')
        : (unclosed(scanner, opening, "function call") ??
            scanner.unexpected("Missing argument separator", 'A "," or ")" is needed here.')),
    );
    break;
  }
  return {
    kind: "call",
    file: scanner.file,
    start,
    end: close(scanner, outer),
    name,
    nameRange,
    args: trimmed(args),
    expandsLast,
  };
}

function readTuple(scanner: Scanner): Expression {
  const { file, start } = scanner;
  const outer = open(scanner);
  if (scanner.atKeyword("for")) return readFor(scanner, start, "]", outer);
  const items: Expression[] = [];
  while (!scanner.at("]")) {
    items.push(readExpression(scanner));
    if (scanner.at("]")) break;
    if (scanner.accept(",")) continue;
    scanner.fail(
      unclosed(scanner, start, "tuple constructor expression") ??
        scanner.unexpected("Missing item separator", 'A "," or "]" is needed here.'),
    );
    break;
  }
  return { kind: "tuple", file, start, end: close(scanner, outer), items: trimmed(items) };
}

function readObject(scanner: Scanner): Expression {
  const { file, start } = scanner;
  const outer = open(scanner);
  if (scanner.atKeyword("for")) return readFor(scanner, start, "}", outer);
  scanner.seesNewlines = true;
  const items: ObjectItem[] = [];
  while (!scanner.at("}")) {
    if (scanner.accept("newline")) continue;
    const key = readKey(scanner);
    if (!scanner.accept("=") && !scanner.accept(":") && !scanner.salvages) {
      const summary =
        scanner.at("newline") || scanner.at(",") ? "Missing attribute value" : "Missing key/value separator";
      throw (
        unclosed(scanner, start, "object constructor expression") ??
        scanner.unexpected(summary, 'An "=" and a value must follow the key. Quote a key that has spaces in it.')
      );
    }
    items.push({ key, value: readExpression(scanner) });
    if (scanner.at("}")) break;
    if (scanner.accept("newline") || scanner.accept(",")) continue;
    scanner.fail(
      unclosed(scanner, start, "object constructor expression") ??
        scanner.unexpected("Missing attribute separator", 'A new line, a "," or a "}" is needed here.'),
    );
    break;
  }
  return { kind: "object", file, start, end: close(scanner, outer), items: trimmed(items) };
}

/** A bare name stands for itself, even `null`. */
function readKey(scanner: Scanner): Expression {
  const { file, start, end, token } = scanner;
  const key = readExpression(scanner);
  if (token !== "name" || key.end !== end) return key;
  return {
    kind: "literal",
    file,
    start,
    end,
    value: key.kind === "reference" ? key.name : file.text.slice(start, end),
  };
}

/** Reads from `for` to the end of the collection. */
function readLoop(scanner: Scanner, summary: string): Loop {
  const readName = (): string => {
    if (!scanner.at("name")) throw scanner.unexpected(summary, "The name of a loop variable is needed here.");
    return scanner.take();
  };
  scanner.next();
  const first = readName();
  const second = scanner.accept(",") ? readName() : undefined;
  if (!scanner.atKeyword("in")) throw scanner.unexpected(summary, 'The word "in" must follow the loop variables.');
  scanner.next();
  return { keyName: second && first, valueName: second ?? first, collection: readExpression(scanner) };
}

function readFor(scanner: Scanner, start: number, closing: "]" | "}", outer: boolean): Expression {
  const summary = "Invalid 'for' expression";
  const { keyName, valueName, collection } = readLoop(scanner, summary);
  if (!scanner.accept(":")) scanner.fail(scanner.unexpected(summary, 'A ":" must follow the collection.'));
  let key: Expression | undefined;
  let value = readExpression(scanner);
  if (closing === "}") {
    if (!scanner.accept("=>"))
      scanner.fail(new SyntaxFailure(summary, "Between braces, the result is written key => value.", value));
    key = value;
    value = readExpression(scanner);
  } else if (scanner.at("=>") || scanner.at("...")) {
    scanner.fail(scanner.unexpected(summary, "Keys and grouping build an object, so they need braces: { for … }."));
  }
  const groups = scanner.accept("...");
  let condition: Expression | undefined;
  if (scanner.atKeyword("if")) {
    scanner.next();
    condition = readExpression(scanner);
  }
  if (!scanner.at(closing)) scanner.fail(scanner.unexpected(summary, `A "${closing}" is needed here.`));
  const end = close(scanner, outer);
  return { kind: "for", file: scanner.file, start, end, keyName, valueName, collection, key, value, groups, condition };
}
