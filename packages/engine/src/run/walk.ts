import { isSupplied } from "@terrace/config/internal";
import { type Graph, walk } from "@terrace/graph";
import type { ModuleNode, Node, ProviderNode } from "../program/nodes.ts";
import { checkConditions } from "./conditions.ts";
import { expand } from "./expansion.ts";
import { type Expansion, Frame, SINGLE } from "./frame.ts";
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

async function expandCall(run: Run, { tree }: ModuleNode): Promise<boolean> {
  const { parent, call } = tree;
  if (!parent || !call) return true;
  const all: Frame[] = [];
  run.frames.set(tree, all);
  // All are counted before any is made, as a frame takes far more memory than a key.
  const expansions: [Frame, Expansion][] = [];
  const ok = await inEachFrame(run, run.framesOf(parent), async (caller) => {
    const expansion = await expand(call.repetition, new InstanceScope(run, caller));
    run.totals.addInstances("module", expansion.instances.length, call.range);
    expansions.push([caller, expansion]);
  });
  for (const [caller, expansion] of run.totals.isPastLimit ? [] : expansions) {
    const frames = new Map(expansion.instances.map((instance) => [instance.key, new Frame(tree, caller, instance)]));
    caller.calls.set(call.name, { expansion, frames, views: new Map() });
    for (const frame of frames.values()) if (!run.harness?.replacesModule?.(frame)) all.push(frame);
  }
  return ok;
}

async function evaluateProvider(run: Run, node: ProviderNode, frame: Frame): Promise<void> {
  const { block, schema } = node;
  if (!block || !schema) return run.providers.set(node, SINGLE, undefined);
  const repetition = block.forEach && ({ kind: "for_each", expression: block.forEach } as const);
  for (const instance of (await expand(repetition, new InstanceScope(run, frame))).instances) {
    const value = isSupplied(block)
      ? run.harness?.settingsOf?.(node.config)
      : await run.evaluateBody(block.body, schema.provider, new InstanceScope(run, frame, instance));
    run.providers.set(node, instance, value);
  }
}

function evaluateIn(run: Run, node: Node, frame: Frame): Promise<unknown> {
  switch (node.kind) {
    case "variable":
      return (run.mode.variable ?? evaluateVariable)(run, node, frame);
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
      return checkConditions({ ...rules, summary: "Check block assertion failed" }, new InstanceScope(run, frame));
    }
    default:
      return Promise.resolve();
  }
}

function evaluateNode(run: Run, node: Node): boolean | Promise<boolean> {
  if (node.kind === "close") return true;
  if (node.kind === "import") return run.mode.import?.(run, node) ?? true;
  if (node.kind === "action") return run.mode.action?.(run, node) ?? true;
  if (node.kind === "trigger") return run.mode.trigger?.(run, node) ?? true;
  if (node.kind === "list") return run.mode.list?.(run, node) ?? true;
  if (node.kind === "expand") return expandCall(run, node);
  const frames = run.framesOf(node.tree);
  if (frames.length === 0) run.checks.open(node);
  return inEachFrame(run, frames, (frame) => evaluateIn(run, node, frame));
}

async function visit(run: Run, node: Node): Promise<boolean> {
  const { mode } = run;
  const succeeded = await (node.kind === "resource" ? mode.resource(run, node) : evaluateNode(run, node));
  const followUp = node.kind === "resource" ? undefined : mode.visited?.(run, node, succeeded);
  if (followUp) await followUp;
  return succeeded || mode.goesOnAfterFailure === true;
}

/** Visits a run's graph, or a part of it, in the run's mode. Resolves to whether every node was visited and succeeded. */
export const walkProgram = (run: Run, graph: Graph<Node> = run.program.graph): Promise<boolean> =>
  walk(graph, (node) => visit(run, node), run.mode.oneByOne ? { most: 1 } : undefined);

export { visit as visitNode };
