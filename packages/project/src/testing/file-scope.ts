import { type GivenValue, type InputValue, type Module, type Variable, variableValue } from "@terrace/config";
import { type RunBlock, readInput, type TestFile } from "@terrace/config/internal";
import { type Diagnostic, didYouMean, error, hasErrors, span, warning } from "@terrace/diagnostics";
import { evaluateExpression, findReferences, type Scope } from "@terrace/evaluator";
import { type Attribute, type Expression, type ReferenceExpression, staticKey } from "@terrace/parser";
import { isWhollyKnown, mark, SENSITIVE, Value } from "@terrace/values";

const nameIn = ({ steps: [first] }: ReferenceExpression): string => String((first && staticKey(first)) ?? "");

/** The names that follow `var.` or `run.` in some references. */
export const namesAfter = (root: "var" | "run", references: readonly ReferenceExpression[]): string[] =>
  references.filter(({ name }) => name === root).map(nameIn);

export const referencesOfAsserts = ({ asserts }: RunBlock): ReferenceExpression[] =>
  asserts.flatMap(({ condition, message }) => [condition, message].flatMap(findReferences));

/** What a test file's expressions see: its variables, each evaluated when it is first needed, and its finished runs. */
export class FileScope implements Scope {
  readonly context: Scope["context"];
  /** By run. */
  readonly outputs: Map<string, Value> = new Map();
  /** What is wrong with the file's own variables. */
  readonly diagnostics: Diagnostic[] = [];
  readonly #file: TestFile;
  readonly #outside: ReadonlyMap<string, GivenValue>;
  readonly #root: Module;
  /** Undefined for one that is broken. */
  readonly #values = new Map<string, Value | undefined>();
  readonly #evaluating = new Set<string>();

  constructor(file: TestFile, outside: ReadonlyMap<string, GivenValue>, root: Module, context: Scope["context"]) {
    this.#file = file;
    this.#outside = outside;
    this.#root = root;
    this.context = context;
  }

  defines(name: string): boolean {
    return this.#file.variables.has(name) || this.#file.declarations.has(name);
  }

  /** The file's variables and the runs that are behind some references and names, however indirectly. */
  behind(
    references: readonly ReferenceExpression[],
    names: readonly string[] = [],
  ): { variables: string[]; runs: string[] } {
    const variables = new Set([...names, ...namesAfter("var", references)]);
    const runs = new Set(namesAfter("run", references));
    for (const name of variables) {
      const expression = this.#file.variables.get(name)?.expression;
      const inside = expression ? findReferences(expression) : [];
      for (const other of namesAfter("var", inside)) variables.add(other);
      for (const run of namesAfter("run", inside)) runs.add(run);
    }
    return { variables: [...variables].filter((name) => this.defines(name)), runs: [...runs] };
  }

  /** Evaluates some of the file's variables, and says whether all of them have a value. */
  canEvaluate(names: readonly string[]): boolean {
    return names.map((name) => this.#variable(name)).every((value) => value !== undefined);
  }

  resolve(node: ReferenceExpression): ReturnType<Scope["resolve"]> {
    const name = nameIn(node);
    if (node.name === "run") {
      const value = this.outputs.get(name);
      const detail = `No run of this name has finished before this one.${didYouMean(name, this.outputs.keys())}`;
      return value ? { value, used: 1 } : error("Reference to unavailable run block", detail, node);
    }
    if (node.name !== "var")
      return error("Invalid reference", "Outside an assertion, a test file can refer only to var.* and run.*.", node);
    if (this.defines(name) && !this.#evaluating.has(name))
      return { value: this.#variable(name) ?? Value.unknown(), used: 1 };
    const value = this.#undeclared(name, node);
    if (value) return { value, used: 1 };
    if (this.#evaluating.has(name))
      return error(`Cycle: var.${name}`, "This variable is made from its own value.", node);
    const detail = `Neither this file's variables block nor anything outside it gives var.${name} a value. A run's variables cannot use each other.`;
    return error("Reference to unavailable variable", detail, node);
  }

  /** The values for a module's variables in one run, and the scope that adds the run's own variables to the file's. */
  inputsOf(run: RunBlock, module: Module, problems: Diagnostic[]): { inputs: Map<string, InputValue>; scope: Scope } {
    const own = new Map([...run.variables].map(([name, attribute]) => [name, this.#evaluate(attribute, problems)]));
    const asserted = namesAfter("var", referencesOfAsserts(run));
    for (const { name, nameRange } of run.variables.values()) {
      if (module.variables.has(name) || asserted.includes(name)) continue;
      const detail = `The module under test has no variable "${name}".${didYouMean(name, module.variables.keys())}`;
      problems.push(warning("Value for undeclared variable", detail, nameRange));
    }
    const inputs = new Map<string, InputValue>();
    for (const [name, variable] of module.variables) {
      const written = (run.variables.get(name) ?? this.#file.variables.get(name))?.expression;
      const value = own.get(name) ?? (this.defines(name) ? this.#variable(name) : undefined);
      const input = value ? { value, range: written && span(written) } : this.#given(variable, problems);
      if (input) inputs.set(name, input);
    }
    const resolve: Scope["resolve"] = (node) => {
      const value = node.name === "var" ? own.get(nameIn(node)) : undefined;
      return value ? { value, used: 1 } : this.resolve(node);
    };
    return { inputs, scope: { context: this.context, resolve } };
  }

  #given(variable: Variable, problems: Diagnostic[]): InputValue | undefined {
    const given = this.#outside.get(variable.name);
    return given && readInput(variable, given, problems);
  }

  #evaluate({ name, expression }: Attribute, problems: Diagnostic[]): Value {
    const { value, diagnostics } = evaluateExpression(expression, this);
    problems.push(...diagnostics);
    if (!hasErrors(diagnostics) && !isWhollyKnown(value) && !this.#restsOnBroken(expression)) {
      const detail = `The value for var.${name} is not known. A plan run knows only the outputs that need no apply.`;
      problems.push(error("Reference to unknown value", detail, expression));
    }
    return value;
  }

  #restsOnBroken(expression: Expression): boolean {
    return namesAfter("var", findReferences(expression)).some(
      (name) => this.#values.has(name) && !this.#values.get(name),
    );
  }

  #variable(name: string): Value | undefined {
    if (this.#values.has(name)) return this.#values.get(name);
    const [attribute, declaration] = [this.#file.variables.get(name), this.#file.declarations.get(name)];
    const problems: Diagnostic[] = [];
    this.#evaluating.add(name);
    let value = attribute && this.#evaluate(attribute, problems);
    if (declaration) {
      const checked = variableValue(declaration, value ? { value } : this.#given(declaration, problems));
      problems.push(...checked.diagnostics);
      value = checked.value;
    }
    this.#evaluating.delete(name);
    this.diagnostics.push(...problems);
    this.#values.set(name, value && !hasErrors(problems) && isWhollyKnown(value) ? value : undefined);
    return this.#values.get(name);
  }

  /** A value from outside that the file has no `variable` block for. The root module's says how to read its text. */
  #undeclared(name: string, node: ReferenceExpression): Value | undefined {
    const given = this.#outside.get(name);
    if (!given) return undefined;
    const variable = this.#root.variables.get(name);
    const summary = "Variable referenced without definition";
    const detail = `var.${name} gets its value from outside this file, which should declare it in a variable block.`;
    if (!this.diagnostics.some((seen) => seen.detail === detail)) this.diagnostics.push(warning(summary, detail, node));
    if (variable) return mark(readInput(variable, given, this.diagnostics).value, variable.sensitive ? SENSITIVE : 0);
    if (given.origin === "file") return evaluateExpression(given.expression).value;
    return given.origin === "value" ? given.value : Value.string(given.text);
  }
}
