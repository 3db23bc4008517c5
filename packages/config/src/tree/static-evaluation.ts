// Evaluation before there is a graph: variables and locals, each computed when something first needs it.
import { parseReference, type Reference } from "@terrace/addrs";
import { type Diagnostic, didYouMean, error, type Range, textOf } from "@terrace/diagnostics";
import { type Evaluated, evaluateExpression, findReferences, type Scope } from "@terrace/evaluator";
import type { Host } from "@terrace/functions";
import type { Expression, ReferenceExpression } from "@terrace/parser";
import { isWhollyKnown, Value } from "@terrace/values";
import { type InputValue, variableValue } from "../inputs.ts";
import type { ModuleTree, Variable } from "../model.ts";

/** What static evaluation knows of the world outside the configuration. */
export interface StaticOptions {
  readonly host?: Host | undefined;
  readonly workspace: string;
}

/** A value, and if it is not wholly known, why. */
export interface StaticValue {
  readonly value: Value;
  /** Errors met on the way to it. */
  readonly errors: readonly Diagnostic[];
  /** A reference on the way to it that has no value this early, such as one to a resource. */
  readonly blocker?: Range | undefined;
}

/** An expression, and the module in which it is written. */
interface Written {
  readonly tree: ModuleTree;
  readonly expression: Expression;
}

/** A variable or local of one module. */
interface Cell {
  readonly source: Written | undefined;
  /** Its name, if it is a variable of the root module. */
  readonly rootVariable?: string | undefined;
  readonly finish: (evaluated: StaticValue | undefined) => StaticValue;
  started?: boolean;
  result?: StaticValue;
}

const known = (value: Value): StaticValue => ({ value, errors: [] });
const failed = (problem: Diagnostic): StaticValue => ({ value: Value.unknown(), errors: [problem] });

export class StaticEvaluator {
  /** The variables that have been given a value, whose rules the caller may want to check. */
  readonly usedVariables: { readonly tree: ModuleTree; readonly variable: Variable }[] = [];
  private readonly cells = new Map<ModuleTree, Map<string, Cell>>();
  private readonly options: StaticOptions;
  private readonly rootInput: (variable: Variable, problems: Diagnostic[]) => InputValue | undefined;

  constructor(options: StaticOptions, rootInput: StaticEvaluator["rootInput"]) {
    this.options = options;
    this.rootInput = rootInput;
  }

  get context(): Scope["context"] {
    return { host: this.options.host, impure: false };
  }

  /** An error behind a reference counts only if it leaves the result unknown. */
  evaluate(tree: ModuleTree, expression: Expression): StaticValue {
    const gaps: StaticValue[] = [];
    const { value, diagnostics }: Evaluated = evaluateExpression(expression, {
      context: this.context,
      resolve: (node) => {
        const { used, ...found } = this.resolve(tree, node);
        if (!isWhollyKnown(found.value)) gaps.push(found);
        return { value: found.value, used };
      },
    });
    if (diagnostics.length > 0 || isWhollyKnown(value)) return { value, errors: diagnostics };
    return {
      value,
      errors: [...new Set(gaps.flatMap(({ errors }) => errors))],
      blocker: gaps.find(({ blocker }) => blocker)?.blocker,
    };
  }

  resolve(tree: ModuleTree, node: ReferenceExpression): StaticValue & { readonly used: number } {
    const reference = parseReference(node);
    if ("severity" in reference) return { ...failed(reference), used: 0 };
    return { ...this.valueOf(tree, reference), used: reference.used };
  }

  /** The known root variables that these evaluated expressions refer to, directly or not. */
  rootVariablesBehind(expressions: readonly Written[]): Map<string, Value> {
    const reached = new Set(expressions.flatMap((written) => this.cellsIn(written)));
    const values = new Map<string, Value>();
    for (const { source, rootVariable, result } of reached) {
      for (const needed of this.cellsIn(source)) reached.add(needed);
      if (rootVariable !== undefined && result && isWhollyKnown(result.value)) values.set(rootVariable, result.value);
    }
    return values;
  }

  private cellsIn(written: Written | undefined): Cell[] {
    if (!written) return [];
    return findReferences(written.expression).flatMap((node) => this.cellOf(written.tree, parseReference(node)) ?? []);
  }

  private valueOf(tree: ModuleTree, reference: Reference): StaticValue {
    const { range } = reference;
    if (reference.kind === "variable" || reference.kind === "local") {
      const cell = this.cellOf(tree, reference);
      if (cell) return this.compute(cell) ?? failed(error("Cycle", `${textOf(range)} depends on itself.`, range));
      const [what, names] =
        reference.kind === "local" ? ["local value", tree.module.locals] : ["input variable", tree.module.variables];
      return failed(
        error(
          `Reference to undeclared ${what}`,
          `This module has no ${what} "${reference.name}".${didYouMean(reference.name, names.keys())}`,
          range,
        ),
      );
    }
    if (reference.kind !== "path" && reference.kind !== "terraform")
      return { value: Value.unknown(), errors: [], blocker: range };
    const { host, workspace } = this.options;
    const texts = new Map([
      ["path.module", tree.directory],
      ["path.root", "."],
      ["path.cwd", (host?.originalCwd ?? host?.cwd)?.replaceAll("\\", "/")],
      ["terraform.workspace", workspace],
      ["terraform.applying", undefined],
    ]);
    const name = `${reference.kind}.${reference.name}`;
    if (!texts.has(name))
      return failed(
        error(`Invalid "${reference.kind}" attribute`, `There is no ${name}.${didYouMean(name, texts.keys())}`, range),
      );
    const text = texts.get(name);
    return text === undefined ? { value: Value.unknown(), errors: [], blocker: range } : known(Value.string(text));
  }

  private cellOf(tree: ModuleTree, reference: Reference | Diagnostic): Cell | undefined {
    if ("severity" in reference || (reference.kind !== "variable" && reference.kind !== "local")) return undefined;
    const cells = this.cells.get(tree) ?? new Map<string, Cell>();
    this.cells.set(tree, cells);
    const key = `${reference.kind}.${reference.name}`;
    const cell =
      cells.get(key) ??
      (reference.kind === "local" ? localCell(tree, reference.name) : this.variableCell(tree, reference.name));
    if (cell) cells.set(key, cell);
    return cell;
  }

  private variableCell(tree: ModuleTree, name: string): Cell | undefined {
    const variable = tree.module.variables.get(name);
    if (!variable) return undefined;
    const expression = tree.call?.arguments.get(name)?.expression;
    const finish = (argument: StaticValue | undefined): StaticValue => {
      const errors = [...(argument?.errors ?? [])];
      const input = tree.parent
        ? argument && { value: argument.value, range: expression }
        : this.rootInput(variable, errors);
      const { value, diagnostics } = variableValue(variable, input);
      this.usedVariables.push({ tree, variable });
      return { value, errors: [...errors, ...diagnostics], blocker: argument?.blocker };
    };
    if (!tree.parent) return { source: undefined, rootVariable: name, finish };
    return { source: expression && { tree: tree.parent, expression }, finish };
  }

  /** Computes what a cell needs first, without recursion, since locals can form long chains. Undefined in a cycle. */
  private compute(goal: Cell): StaticValue | undefined {
    if (goal.started) return goal.result;
    const pending = [{ cell: goal, ready: false }];
    for (let next = pending.pop(); next; next = pending.pop()) {
      const { cell, ready } = next;
      const { source } = cell;
      if (ready) cell.result = cell.finish(source && this.evaluate(source.tree, source.expression));
      if (cell.started) continue;
      cell.started = true;
      pending.push({ cell, ready: true });
      for (const needed of this.cellsIn(source)) if (!needed.started) pending.push({ cell: needed, ready: false });
    }
    return goal.result;
  }
}

function localCell(tree: ModuleTree, name: string): Cell | undefined {
  const local = tree.module.locals.get(name);
  return (
    local && {
      source: { tree, expression: local.expression },
      finish: (evaluated) => evaluated ?? known(Value.unknown()),
    }
  );
}

/**
 * A scope of the root module's variables and locals, for what must be known before planning, such as a backend. Each is
 * evaluated when first used. A reference that needs a resource or a module is an error.
 */
export function staticScope(tree: ModuleTree, inputs: ReadonlyMap<string, InputValue>, options: StaticOptions): Scope {
  const evaluator = new StaticEvaluator(options, ({ name }) => inputs.get(name));
  return {
    context: evaluator.context,
    resolve(node) {
      const { value, used, errors, blocker } = evaluator.resolve(tree, node);
      if (errors[0] || !blocker || value.kind !== "unknown") return errors[0] ?? { value, used };
      return error(
        "Value not known yet",
        `This is needed before planning, when ${textOf(blocker)} has no value.`,
        node,
      );
    },
  };
}
