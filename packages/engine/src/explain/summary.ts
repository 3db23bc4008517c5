import { formatResourceInstance } from "@terrace/addrs";
import { blockOf } from "@terrace/addrs/internal";
import { type Cause, type CausedChange, type CauseSummary, isReplacement, type ResourceChange } from "@terrace/plan";
import { groupBy } from "../grouping.ts";
import { type Cascade, isCertain } from "./cascade.ts";
import { causeOf, identityOfAll } from "./chains.ts";

const described = ({ address, action, deposed, replacePaths }: ResourceChange): CausedChange => ({
  address: formatResourceInstance(address),
  block: blockOf(address),
  action: action === "delete" ? "delete" : "replace",
  deposed,
  attributes: [...new Set(replacePaths.flatMap((path) => path.slice(0, 1).map(String)))],
});

export function summarise(cascade: Cascade): CauseSummary {
  const traced = cascade.plan.changes
    .filter(({ action, address }) => address.mode === "managed" && (action === "delete" || isReplacement(action)))
    .map((change) => ({ change, found: cascade.answer(cascade.ofChange(change)) }));
  const distance = ({ found }: (typeof traced)[number]): number => found.leads[0]?.length ?? 0;
  const groups = [...groupBy(traced, ({ found }) => identityOfAll(found)).values()].map((members) => {
    // One trace that confirms the cause confirms it for all.
    const { found } = members.find((one) => isCertain(one.found)) ?? (members[0] as (typeof traced)[number]);
    const causes: Cause[] = found.leads.map((lead) => causeOf(lead, found));
    return {
      causes,
      changes: members.sort((a, b) => distance(a) - distance(b)).map(({ change }) => described(change)),
    };
  });
  return { groups: groups.sort((a, b) => b.changes.length - a.changes.length), deferred: cascade.plan.deferred.length };
}
