import {
  type ActionInstance,
  formatActionInstance,
  formatModuleInstance,
  formatResourceInstance,
} from "@terrace/addrs";
import { type Diagnostic, DiagnosticError, didYouMean, error } from "@terrace/diagnostics";
import type { ActionInvocation } from "@terrace/plan";
import { isWhollyKnown } from "@terrace/values";
import { callsOf } from "../actions/calls.ts";
import { selectNeededBy } from "../order/selection.ts";
import type { ActionNode } from "../program/nodes.ts";
import { expandBlock } from "../resources/sites.ts";
import { CheckLog } from "../run/check-log.ts";
import { VARIABLES_ONLY } from "../run/mode.ts";
import { knownKeysOnly } from "../trace/unknown-keys.ts";
import { readOrKeep } from "./data.ts";
import { refreshLeftover } from "./deletions.ts";
import { planInvocation } from "./invocations.ts";
import { refreshManaged } from "./managed.ts";
import type { PlanKind, PlanMode } from "./plan-mode.ts";
import type { Planner } from "./planner.ts";
import { visitBlock } from "./resources.ts";

async function planAsked(
  { run }: Planner,
  node: ActionNode,
  asked: ActionInstance,
  invocations: ActionInvocation[],
): Promise<boolean> {
  const frame = run.frameAt(asked.module);
  const calls = callsOf(run, node, frame ? [frame] : []).filter(
    ({ scope }) => asked.key === undefined || scope.instance.key === asked.key,
  );
  if (calls.length === 0) {
    const cause = frame
      ? ""
      : ` There is no ${formatModuleInstance(asked.module)}: a repeated module needs one of its keys.`;
    return run.report.add([
      error("Invalid action", `${formatActionInstance(asked)} names no instance.${cause}`, node.block.range),
    ]);
  }
  const planned = new Array<ActionInvocation>(calls.length);
  const ok = await run.inParallel(
    calls,
    async (call, index) => {
      if (!isWhollyKnown(await call.arguments()))
        call.refuse(
          "Partially applied configuration",
          `An argument of ${call.name} is not known. It may read an object that does not exist yet: apply the configuration first.`,
        );
      planned[index] = await planInvocation(call);
    },
    node.block.range,
  );
  for (const invocation of ok ? planned : []) invocations.push(invocation);
  return ok;
}

/** An object that moves must be read, as only its provider can give it another type. */
function unreadMoves(planner: Planner): Diagnostic[] {
  const read = new Set(planner.drift.map(({ address }) => formatResourceInstance(address)));
  return [...planner.prior.instances].flatMap(([name, { address }]) => {
    const from = planner.movedFrom(address);
    if (!from || read.has(name)) return [];
    const detail = `${formatResourceInstance(from)} is to move to ${name}, which this action does not need. Apply the move first.`;
    return [error("Moved resource instances excluded by targeting", detail)];
  });
}

function modeOf(planner: Planner, node: ActionNode, invoke: ActionInstance): PlanMode {
  const invocations: ActionInvocation[] = [];
  return {
    conditions: VARIABLES_ONLY,
    instances: knownKeysOnly,
    resource: (_run, block) =>
      visitBlock(planner, block, {
        managed: refreshManaged,
        data: readOrKeep,
        leftover: (one) => refreshLeftover(planner, one, planner.settings.refresh),
        missing: "unknown",
      }),
    action: async (run, visited) => visited !== node || expandBlock(run, node),
    finish: async () => planner.run.report.add(unreadMoves(planner)) && planAsked(planner, node, invoke, invocations),
    outcome: () => ({
      mode: "normal",
      changes: [],
      outputs: [],
      drift: planner.drift,
      checks: new CheckLog().results(planner.run.program.graph.nodes),
      invoke,
      invocations: invocations.length > 0 ? invocations : undefined,
      hasWork: true,
    }),
  };
}

/** Invokes one action, or all its instances. It reads the objects that the action needs, and changes none. */
export const invoking =
  (invoke: ActionInstance): PlanKind =>
  async ({ program }) => {
    const node = program.actionAt(invoke);
    if (node) return { selection: selectNeededBy(program, [node]), modeOf: (planner) => modeOf(planner, node, invoke) };
    const name = formatActionInstance(invoke);
    const detail = `The configuration does not declare ${name}.${didYouMean(name, program.actions.keys())}`;
    throw new DiagnosticError(error("Invalid action", detail));
  };
