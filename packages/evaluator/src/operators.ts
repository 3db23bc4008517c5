import type { BinaryExpression, BinaryOperator, Expression, UnaryExpression } from "@terrace/parser";
import { deepMarks, type ExactNumber, equals, mark, Numbers, Type, Value } from "@terrace/values";
import { aTypeOf, coerce } from "./coercion.ts";
import { boundOf } from "./refinements.ts";
import { asValueError, type Prepare, type Prepared, type Run } from "./run.ts";

interface Operation {
  readonly operands: Type;
  readonly result: Type;
  /** Gets operands of the right type, which may be unknown. The caller adds their marks. */
  readonly apply: (left: Value, right: Value) => Value;
}

const pending = (type: Type): Value => Value.unknown(type, { notNull: true });
const not = (value: Value): Value => (value.kind === "bool" ? Value.bool(!value.value) : value);

const arithmetic = (operate: (a: ExactNumber, b: ExactNumber) => ExactNumber): Operation => ({
  operands: Type.number,
  result: Type.number,
  apply: (a, b) =>
    a.kind === "number" && b.kind === "number" ? Value.number(operate(a.value, b.value)) : pending(Type.number),
});

const predicate = (operands: Type, apply: Operation["apply"]): Operation => ({ operands, result: Type.bool, apply });

/** With an unknown, it is decided only if the two ranges don't touch. */
function less(a: Value, b: Value): Value {
  if (a.kind === "number" && b.kind === "number") return Value.bool(Numbers.compare(a.value, b.value) < 0);
  if (isWhollyBelow(a, b)) return Value.bool(true);
  return isWhollyBelow(b, a) ? Value.bool(false) : pending(Type.bool);
}

function isWhollyBelow(a: Value, b: Value): boolean {
  const [top, bottom] = [boundOf(a, "max"), boundOf(b, "min")];
  return top !== undefined && bottom !== undefined && Numbers.compare(top.value, bottom.value) < 0;
}

function lessOrEqual(a: Value, b: Value): Value {
  const below = less(a, b);
  return below.kind === "bool" && !below.value ? equals(a, b) : below;
}

function operationFor(operator: BinaryOperator): Operation {
  switch (operator) {
    case "+":
      return arithmetic(Numbers.add);
    case "-":
      return arithmetic(Numbers.subtract);
    case "*":
      return arithmetic(Numbers.multiply);
    case "/":
      return arithmetic(Numbers.divide);
    case "%":
      return arithmetic(Numbers.modulo);
    case "<":
      return predicate(Type.number, less);
    case "<=":
      return predicate(Type.number, lessOrEqual);
    case ">":
      return predicate(Type.number, (a, b) => less(b, a));
    case ">=":
      return predicate(Type.number, (a, b) => lessOrEqual(b, a));
    case "==":
      return predicate(Type.dynamic, equals);
    case "!=":
      return predicate(Type.dynamic, (a, b) => not(equals(a, b)));
    case "&&":
    case "||":
      // Only what `shortCircuit` leaves open comes here: both operands are then the same.
      return predicate(Type.bool, (a) => a);
  }
}

function operand(run: Run, value: Value, type: Type, operator: string, node: Expression): Value | undefined {
  const converted = type === Type.dynamic ? value : coerce(value, type);
  if (converted) return converted;
  run.fail(
    "Invalid operand",
    () => `"${operator}" needs a ${type.kind}, but this is ${aTypeOf(value)} that cannot be read as one.`,
    node,
    node,
  );
  return undefined;
}

function nullOperand(run: Run, operator: string, node: Expression, result: Type): Value {
  run.fail("Operation failed", `"${operator}" cannot be used on null.`, node, node);
  return Value.unknown(result);
}

/**
 * Decides `&&` or `||` from one operand, and drops the other's errors. Null counts as false.
 * The left operand's problems are those from `start` to `middle`.
 */
function shortCircuit(
  run: Run,
  decisive: boolean,
  left: Value,
  right: Value,
  start: number,
  middle: number,
): Value | undefined {
  const truthOf = (value: Value) => (value.kind === "unknown" ? undefined : value.kind === "bool" && value.value);
  const [a, b] = [truthOf(left), truthOf(right)];
  if (a === undefined && b === undefined && middle > start) return undefined;
  if (a === !decisive && b === !decisive) return undefined;
  const leftDecides = a === decisive || (a === undefined && b !== decisive);
  if (leftDecides) run.discard(middle);
  else run.discard(start, middle);
  return a === decisive || b === decisive ? Value.bool(decisive) : pending(Type.bool);
}

interface Link {
  readonly node: BinaryExpression;
  readonly operation: Operation;
  readonly right: Prepared;
}

function operate(run: Run, { node, operation, right: evaluateRight }: Link, givenLeft: Value, start: number): Value {
  const { operator } = node;
  const { operands, result } = operation;
  const middle = run.problems.length;
  const givenRight = evaluateRight(run);
  const left = operand(run, givenLeft, operands, operator, node.left);
  const right = operand(run, givenRight, operands, operator, node.right);
  if (!left || !right) return Value.unknown(result);
  const marks = deepMarks(left) | deepMarks(right);
  const decided = operands === Type.bool && shortCircuit(run, operator === "||", left, right, start, middle);
  if (decided) return mark(decided, marks);
  if (run.problems.length > start) return Value.unknown(result);
  if (operands !== Type.dynamic && (left.kind === "null" || right.kind === "null"))
    return nullOperand(run, operator, node, result);
  try {
    return mark(operation.apply(left, right), marks);
  } catch (thrown) {
    run.fail("Operation failed", `"${operator}" has no result here: ${asValueError(thrown).message}.`, node, node);
    return Value.unknown(result);
  }
}

export function prepareBinary(last: BinaryExpression, prepare: Prepare): Prepared {
  const links: Link[] = [];
  let node: Expression = last;
  for (; node.kind === "binary"; node = node.left) {
    links.push({ node, operation: operationFor(node.operator), right: prepare(node.right) });
  }
  links.reverse();
  const first = prepare(node);
  return (run) => {
    const start = run.problems.length;
    let value = first(run);
    for (const link of links) value = operate(run, link, value, start);
    return value;
  };
}

export function prepareUnary(node: UnaryExpression, prepare: Prepare): Prepared {
  const evaluate = prepare(node.operand);
  const type = node.operator === "!" ? Type.bool : Type.number;
  return (run) => {
    const start = run.problems.length;
    const value = operand(run, evaluate(run), type, node.operator, node.operand);
    if (!value || run.problems.length > start) return Value.unknown(type);
    if (value.kind === "null") return nullOperand(run, node.operator, node, type);
    if (value.kind === "number") return mark(Value.number(Numbers.negate(value.value)), value.marks);
    return mark(value.kind === "bool" ? not(value) : pending(type), value.marks);
  };
}
