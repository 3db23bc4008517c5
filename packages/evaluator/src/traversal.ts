import { limits } from "@terrace/diagnostics";
import {
  type Expression,
  type ReferenceExpression,
  type Step,
  staticKey,
  type TraversalExpression,
} from "@terrace/parser";
import { limitError, Value } from "@terrace/values";
import { getAttribute, getIndex } from "./access.ts";
import { findBinding, type Prepare, type Prepared } from "./run.ts";
import { type PreparedSteps, splat } from "./splat.ts";

export function prepareReference(node: ReferenceExpression, prepare: Prepare): Prepared {
  // By the number of steps that the scope took.
  const remainders: PreparedSteps[] = [];
  const after = (used: number): PreparedSteps => {
    remainders[used] ??= prepareSteps(node.steps.slice(used), node, 0, prepare);
    return remainders[used];
  };
  return (run) => {
    const binding = findBinding(run.bindings, node.name);
    if (binding) return after(0)(run, binding.value);
    if (!run.scope)
      return run.fail(
        "Variables not allowed",
        "Only a constant can be used here, so nothing can be referred to.",
        node,
      );
    const resolved = run.scope.resolve(node);
    if ("severity" in resolved) {
      run.problems.push(resolved);
      return Value.unknown();
    }
    return resolved.used === node.steps.length ? resolved.value : after(resolved.used)(run, resolved.value);
  };
}

export function prepareTraversal(node: TraversalExpression, prepare: Prepare): Prepared {
  const source = prepare(node.source);
  const steps = prepareSteps(node.steps, node, 0, prepare);
  return (run) => steps(run, source(run));
}

function prepareSteps(steps: readonly Step[], subject: Expression, depth: number, prepare: Prepare): PreparedSteps {
  if (depth > limits.nesting) throw limitError("nesting");
  const prepared: PreparedSteps[] = [];
  let at = 0;
  for (let step = steps[at++]; step; step = steps[at++]) {
    if (step.kind === "attribute") {
      const [name, range] = [Value.string(step.name).value, step];
      prepared.push((run, value) => getAttribute(run, value, name, range, subject));
    } else if (step.kind === "index") {
      const [key, range] = [prepare(step.key), step];
      prepared.push((run, value) => getIndex(run, value, key(run), range, subject));
    } else {
      const inner = steps.slice(at, step.attributesOnly ? endOfDottedSteps(steps, at) : undefined);
      prepared.push(prepareSplat(step, inner, subject, depth, prepare));
      at += inner.length;
    }
  }
  if (prepared.length === 1 && prepared[0]) return prepared[0];
  return (run, source) => {
    let value = source;
    for (const step of prepared) value = step(run, value);
    return value;
  };
}

/** `.*` applies only the steps written with a dot to each element. `[*]` applies all. */
function endOfDottedSteps(steps: readonly Step[], start: number): number {
  let end = start;
  for (let step = steps[end]; step?.kind === "attribute" || (step?.kind === "index" && step.dotted); )
    step = steps[++end];
  return end;
}

function prepareSplat(
  step: Step,
  inner: readonly Step[],
  subject: Expression,
  depth: number,
  prepare: Prepare,
): PreparedSteps {
  const each = prepareSteps(inner, subject, depth + 1, prepare);
  if (inner.some((next) => next.kind === "index" && staticKey(next) === undefined)) {
    return (run, source) => splat(run, source, each, step, subject);
  }
  // Each of n instances often splats the same n others, as in element(a.b[*].id, count.index).
  let last: { readonly source: Value; readonly result: Value } | undefined;
  return (run, source) => {
    if (last?.source === source) return last.result;
    const start = run.problems.length;
    const result = splat(run, source, each, step, subject);
    if (run.problems.length === start) last = { source, result };
    return result;
  };
}
