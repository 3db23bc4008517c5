import { type Diagnostic, didYouMean, error } from "@terrace/diagnostics";
import type { Scope } from "@terrace/evaluator";
import type { FunctionDefinition } from "@terrace/functions";
import type { ConditionalExpression, Expression, ReferenceExpression } from "@terrace/parser";
import { EPHEMERAL, mark, Type, Value } from "@terrace/values";
import { bind, literalKey, moduleUse } from "../program/bindings.ts";
import { type Frame, type Instance, SINGLE } from "./frame.ts";
import { valueOfCall } from "./module-value.ts";
import type { Run } from "./run.ts";

type Resolved = ReturnType<Scope["resolve"]>;

/** What names mean inside one instance of one block. */
export class InstanceScope implements Scope {
  readonly run: Run;
  readonly frame: Frame;
  readonly instance: Instance;
  readonly #own: readonly [key: string, value: Value] | undefined;

  /** `own` gives one name a value that the frame does not hold yet, such as `self`. */
  constructor(run: Run, frame: Frame, instance: Instance = SINGLE, own?: readonly [key: string, value: Value]) {
    this.run = run;
    this.frame = frame;
    this.instance = instance;
    this.#own = own;
  }

  get context(): Scope["context"] {
    return this.run.mode.context;
  }

  withSelf(value: Value): InstanceScope {
    return new InstanceScope(this.run, this.frame, this.instance, ["self", value]);
  }

  findFunction(name: string): FunctionDefinition | undefined {
    return name.startsWith("provider::") ? this.run.functions.find(this.frame.tree, name) : undefined;
  }

  checkContent(forEach: Expression): readonly Diagnostic[] {
    return this.run.program.latent.get(this.frame.tree)?.get(forEach) ?? [];
  }

  onBranch(node: ConditionalExpression, truth: boolean | undefined): void {
    this.run.harness?.branched?.(node, truth);
  }

  resolve(node: ReferenceExpression): Resolved {
    if (this.run.program.faulty.has(node)) return { value: Value.unknown(), used: node.steps.length };
    const binding = bind(node);
    if ("severity" in binding) return binding;
    const { reference, key } = binding;
    const { used } = reference;
    if (key === this.#own?.[0]) return { value: this.#own[1], used };
    if (reference.kind === "module") return this.#module(node, reference.name);
    const { byKey, values } = this.frame;
    const indexed = byKey.size > 0 && node.steps[used]?.kind === "index" ? byKey.get(key) : undefined;
    const value = indexed ?? values.get(key) ?? this.#builtIn(key);
    if (value) return { value, used };
    // During an apply, a literal key waits for its own instance and not for the rest of the block.
    const instance = literalKey(node, binding);
    const finished = instance === undefined ? undefined : this.frame.finished(key, instance);
    // Whatever else is missing has failed or was left out, and an unknown raises no further errors.
    return finished ? { value: finished, used: used + 1 } : { value: this.frame.soFar(key), used };
  }

  #builtIn(key: string): Value | undefined {
    const { instance, run } = this;
    const { host } = this.context;
    switch (key) {
      case "count.index":
        return typeof instance.key === "number" ? Value.number(instance.key) : Value.unknown(Type.number);
      case "each.key":
        if (instance.key === undefined) return Value.unknown(Type.string);
        return typeof instance.key === "string" ? Value.string(instance.key) : Value.number(instance.key);
      case "each.value":
        return instance.each;
      case "path.module":
        return Value.string(this.frame.tree.directory);
      case "path.root":
        return Value.string(run.program.tree.directory);
      case "path.cwd":
        return host ? Value.string((host.originalCwd ?? host.cwd).replaceAll("\\", "/")) : Value.unknown(Type.string);
      case "terraform.workspace":
        return Value.string(run.environment.workspace);
      case "terraform.applying":
        return mark(Value.bool(run.mode.applying === true), EPHEMERAL);
      default:
        return undefined;
    }
  }

  #module(node: ReferenceExpression, name: string): Resolved {
    const call = this.frame.calls.get(name);
    const child = this.frame.tree.children.get(name);
    if (!call || !child?.call) return { value: Value.unknown(), used: 1 };
    const { output } = moduleUse(node, child.call);
    const declared = child.module.outputs;
    const missing = output !== undefined && !declared.has(output);
    if (missing && call.expansion.kind === "single") return undeclaredOutput(node, name, output, declared.keys());
    let value = call.views.get(output);
    if (!value) {
      // Only the outputs that the graph waited for are read, so an unfinished one is never seen.
      const outputs = output === undefined ? [...declared.keys()] : missing ? [] : [output];
      value = this.run.mode.moduleValue?.(child, outputs) ?? valueOfCall(child, call, outputs);
      call.views.set(output, value);
    }
    return { value, used: 1 };
  }
}

function undeclaredOutput(
  node: ReferenceExpression,
  call: string,
  output: string,
  declared: Iterable<string>,
): Diagnostic {
  const detail = `module.${call} has no output named "${output}".${didYouMean(output, declared)}`;
  return error("Unsupported attribute", detail, node.steps[1] ?? node);
}
