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
  // Nearly every reference is resolved in the same way each time, so one remainder is kept.
  let remainder: PreparedSteps | undefined;
  let remainderFrom = 0;
  return (run) => {
    const binding = findBinding(run.bindings, node.name);
    const resolved = binding ? { value: binding.value, used: 0 } : run.scope?.resolve(node);
    if (!resolved)
      return run.fail(
        "Variables not allowed",
        "Only a constant can be used here, so nothing can be referred to.",
        node,
      );
    if ("severity" in resolved) {
      run.problems.push(resolved);
      return Value.unknown();
    }
    const { value, used } = resolved;
    if (used === node.steps.length) return value;
    if (!remainder || remainderFrom !== used) {
      remainder = prepareSteps(node.steps.slice(used), node, 0, prepare);
      remainderFrom = used;
    }
    return remainder(run, value);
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
    if (step.kind === "attribute") prepared.push(attributeStep(Value.string(step.name).value, step, subject));
    else if (step.kind === "index") prepared.push(indexStep(prepare(step.key), step, subject));
    else {
      const inner = steps.slice(at, step.attributesOnly ? endOfDottedSteps(steps, at) : undefined);
      prepared.push(prepareSplat(step, inner, subject, depth, prepare));
      at += inner.length;
    }
  }
  return (prepared.length === 1 && prepared[0]) || inTurn(prepared.slice());
}

// Each of these closures is made apart, so that it keeps alive only what it uses.
const attributeStep =
  (name: string, step: Step, subject: Expression): PreparedSteps =>
  (run, value) =>
    getAttribute(run, value, name, step, subject);

const indexStep =
  (key: Prepared, step: Step, subject: Expression): PreparedSteps =>
  (run, value) =>
    getIndex(run, value, key(run), step, subject);

const inTurn =
  (steps: readonly PreparedSteps[]): PreparedSteps =>
  (run, source) => {
    let value = source;
    for (const step of steps) value = step(run, value);
    return value;
  };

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
