import type { ExplanationChain } from "@terrace/plan";
import { Value } from "@terrace/values";
import { type Input, type Keys, type Missing, type Place, partOf } from "../trace/origins.ts";
import { valueOfPart } from "../trace/parts.ts";
import { differ, partAt } from "../trace/paths.ts";
import { isUnknownPart } from "../trace/tracer.ts";
import { undetermined } from "./cascade.ts";
import { chainsOf } from "./chains.ts";
import { concluded } from "./change-tracer.ts";
import { explainUnknown, type Replay } from "./instance.ts";

function explainInput({ subject, variable, frame }: Input, { plan }: Replay): ExplanationChain[] {
  const isGiven =
    !frame.parent && (plan.variables.has(variable.name) || plan.ephemeralVariables.includes(variable.name));
  const text = isGiven ? "is given a value from outside" : "is left at its default";
  return chainsOf("unchanged", `${subject} is an input variable.`, [], [{ subject, text, range: variable.range }]);
}

/** Only the root module's outputs are stored, so of any other value the plan shows at most what it reads. */
function explainPlace(place: Place, replay: Replay): ExplanationChain[] {
  const { subject, path } = place;
  const { cascade, plan } = replay;
  if (isUnknownPart(place)) return explainUnknown(replay, `${subject} is not known until apply.`, [place]);
  const stored = plan.outputs.find(({ name }) => subject === `output.${name}`);
  const was = stored?.action === "update" ? (partAt(stored.before, path) ?? Value.null()) : undefined;
  if (was && differ(was, valueOfPart(partOf(place)))) {
    const found = concluded(cascade.answer(cascade.anyOf([{ ...place, was }])));
    return chainsOf("changed", `${subject} changes.`, [found.leads.length > 0 ? found : undetermined(subject)]);
  }
  const found = stored || plan.priorState.instances.size === 0 ? undefined : cascade.answer(cascade.anyOf([place]));
  if (found?.isShown) return chainsOf("changed", `${subject} reads something that changes.`, [found]);
  if (!found?.leads.length) return chainsOf("unchanged", `${subject} is known.`, []);
  return chainsOf("unchanged", `${subject} is known. Its earlier value is not kept; if it has changed, then:`, [found]);
}

/** Why a variable, a local or an output is unknown, or changes. */
export function explainValue(replay: Replay, origin: Place | Input | Keys | Missing): ExplanationChain[] {
  if (origin.kind === "missing") return [];
  return origin.kind === "input"
    ? explainInput(origin, replay)
    : explainPlace(origin.kind === "keys" ? origin.place : origin, replay);
}
