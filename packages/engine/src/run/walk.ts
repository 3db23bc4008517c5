import { Value } from "@terrace/values";
import type { ModuleNode, Node, ProviderNode } from "../program/nodes.ts";
import { checkConditions } from "./conditions.ts";
import { expand } from "./expansion.ts";
import { Frame } from "./frame.ts";
import { evaluateOutput, evaluateVariable, validateVariable } from "./named-values.ts";
import type { Run } from "./run.ts";
import { InstanceScope } from "./scope.ts";

/** Does the work in each frame in turn. A failure in one stops no other, so that every error is reported. */
export async function inEachFrame(
  run: Run,
  frames: readonly Frame[],
  work: (frame: Frame) => Promise<unknown>,
): Promise<boolean> {
  let ok = true;
  for (const frame of frames) {
    try {
      await work(frame);
    } catch (thrown) {
      ok = run.report.caught(thrown);
    }
  }
  return ok;
}

function expandCall(run: Run, { tree }: ModuleNode): boolean | Promise<boolean> {
  const { parent, call } = tree;
  if (!parent || !call) return true;
  const all: Frame[] = [];
  run.frames.set(tree, all);
  return inEachFrame(run, run.framesOf(parent), async (caller) => {
    const expansion = await expand(call.repetition, new InstanceScope(run, caller));
    const frames = new Map(expansion.instances.map((instance) => [instance.key, new Frame(tree, caller, instance)]));
    caller.calls.set(call.name, { expansion, frames, views: new Map() });
    for (const frame of frames.values()) all.push(frame);
  });
}

async function evaluateProvider(run: Run, node: ProviderNode, frame: Frame): Promise<void> {
  const { block, schema } = node;
  if (!block || !schema) return run.providers.set(node, undefined, undefined);
  const repetition = block.forEach && ({ kind: "for_each", expression: block.forEach } as const);
  for (const instance of (await expand(repetition, new InstanceScope(run, frame))).instances) {
    const value = await run.evaluateBody(block.body, schema.provider, new InstanceScope(run, frame, instance));
    const keysUnknown = instance.placeholder && run.phase.name !== "validate";
    run.providers.set(node, instance.key?.toString(), keysUnknown ? Value.unknown() : value);
  }
}

function evaluateIn(run: Run, node: Node, frame: Frame): Promise<unknown> {
  switch (node.kind) {
    case "variable":
      return evaluateVariable(run, node, frame);
    case "validation":
      return validateVariable(run, node, frame);
    case "local":
      return run
        .evaluate(node.local.expression, new InstanceScope(run, frame))
        .then((value) => frame.values.set(node.key, value));
    case "output":
      return evaluateOutput(run, node, frame);
    case "provider":
      return evaluateProvider(run, node, frame);
    case "check": {
      const rules = { node, address: `${frame.prefix}${node.key}`, conditions: node.check.asserts };
      const unread = frame.unreadChecks.get(node.name);
      if (unread !== undefined) return Promise.resolve(run.checks.note(node, rules.address, "fail", unread));
      const severity = run.phase.conditions === "skipped" ? "skipped" : "warning";
      return checkConditions(
        { ...rules, summary: "Check block assertion failed", severity },
        new InstanceScope(run, frame),
      );
    }
    default:
      return Promise.resolve();
  }
}

/** Visits the nodes that every phase treats alike: all but resources and imports. */
export function visitValueNode(run: Run, node: Node): boolean | Promise<boolean> {
  if (node.kind === "close" || node.kind === "import") return true;
  if (node.kind === "expand") return expandCall(run, node);
  const frames = run.framesOf(node.tree);
  if (frames.length === 0) run.checks.open(node);
  return inEachFrame(run, frames, (frame) => evaluateIn(run, node, frame));
}
