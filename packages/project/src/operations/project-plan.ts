import { formatActionInstance, formatResourceInstance, targetContains } from "@terrace/addrs";
import type { ModuleTree } from "@terrace/config";
import { declares } from "@terrace/config/internal";
import { masked } from "@terrace/engine/internal";
import { type ActionInvocation, countChanges, isEffective, type Plan, type ResourceChange } from "@terrace/plan";
import { renderResource, withEchoesHidden } from "@terrace/render/internal";
import { plain } from "@terrace/render/style";
import { EPHEMERAL, markedPaths, markPaths, SENSITIVE } from "@terrace/values";
import type { PlannedChange, PlannedInvocation, ProjectPlan } from "../results.ts";
import { PLAN_DETAILS, type PlanDetails } from "./plan-details.ts";

/** The changes that a person is shown. A data source that is gone only leaves the state. */
export const shownChanges = ({ changes }: Plan): ResourceChange[] =>
  changes.filter((change) => isEffective(change) && !(change.action === "delete" && change.address.mode === "data"));

function describe(change: ResourceChange): PlannedChange {
  const { address, action, reason, previousAddress, deposed, importing } = change;
  const sides = withEchoesHidden({ resource: address, before: change.before, after: change.after });
  // A value that only now becomes sensitive, or stops being so, would be given away by its other side.
  const secrets = sides.flatMap((side) => markedPaths(side, SENSITIVE | EPHEMERAL));
  const [before, after] = [
    masked(markPaths(sides[0], secrets, SENSITIVE)),
    masked(markPaths(sides[1], secrets, SENSITIVE)),
  ];
  return {
    address: formatResourceInstance(address),
    action,
    reason,
    previousAddress: previousAddress && formatResourceInstance(previousAddress),
    deposed,
    importing: importing !== undefined,
    before: before.value,
    after: after.value,
    unknown: after.unknown,
    sensitive: { before: before.sensitive, after: after.sensitive },
  };
}

function describeInvocation({ address, trigger, config }: ActionInvocation): PlannedInvocation {
  const { value, unknown, sensitive } = masked(config);
  const cause = trigger && { address: formatResourceInstance(trigger.resource), event: trigger.event };
  return { address: formatActionInstance(address), trigger: cause, config: value, unknown, sensitive };
}

function detailsOf({ changes, priorState }: Plan, tree: ModuleTree | undefined): PlanDetails {
  const instances = () => [...changes, ...priorState.instances.values()].map(({ address }) => address);
  return {
    knows: (target) =>
      (tree && declares(tree, target)) || instances().some((address) => targetContains(target, address)),
    addresses: () => [...new Set(instances().map(formatResourceInstance))],
    diffOf: (name) =>
      changes
        .filter(({ address }) => formatResourceInstance(address) === name)
        .map(
          (change) =>
            `# ${name}: ${change.action}\n${renderResource({ ...change, resource: change.address, schema: undefined }, "", plain)}`,
        )
        .join("\n"),
  };
}

/** The engine's plan as a program sees it. `save` is not enumerable, so that the rest can be cloned. */
export function projectPlanOf(plan: Plan, workspace: string, save: () => Uint8Array, tree?: ModuleTree): ProjectPlan {
  let changes: readonly PlannedChange[] | undefined;
  const data: Omit<ProjectPlan, "save"> = {
    mode: plan.mode,
    workspace,
    applyable: plan.applyable,
    counts: countChanges(plan),
    // It costs as much as drawing the plan, and many callers only count.
    get changes() {
      changes ??= shownChanges(plan).map(describe);
      return changes;
    },
    ...(plan.invocations && { invocations: plan.invocations.map(describeInvocation) }),
    outputChanges: plan.outputs.flatMap(({ name, action }) => (action === "no-op" ? [] : { name, action })),
    deferred: plan.deferred.map(({ address, waitsFor }) => ({ address, waitsFor })),
  };
  return Object.defineProperties(data, {
    save: { value: save },
    [PLAN_DETAILS]: { value: detailsOf(plan, tree) },
    [Symbol.for("nodejs.util.inspect.custom")]: { value: () => ({ ...data }) },
  }) as ProjectPlan;
}
