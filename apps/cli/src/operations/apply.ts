import { resolve } from "node:path";
import { type StateStore, writePrivateFile } from "@terrace/backends";
import type { InputValue } from "@terrace/config";
import { type Diagnostic, error, hasErrors } from "@terrace/diagnostics";
import { apply, type Environment } from "@terrace/engine";
import { type ChangeCounts, countChanges, isReplacement, type Plan } from "@terrace/plan";
import { encodeState, type State } from "@terrace/state";
import { parseJson } from "@terrace/values";
import type { Context } from "../command.ts";
import { diagnosticsOf } from "../failure.ts";
import { Activity } from "../views/activity.ts";
import { Progress } from "../views/progress.ts";
import type { View } from "../views/view.ts";

const RESCUE_FILE = "errored.tfstate";

/** What a successful apply did, and the state that it left. */
export interface Applied {
  readonly counts: Omit<ChangeCounts, "forget">;
  readonly state: State;
}

const countSteps = ({ changes }: Plan): number =>
  changes.reduce((steps, { action, address }) => {
    const isIdle = action === "no-op" || (action === "delete" && address.mode === "data");
    return steps + (isIdle ? 0 : isReplacement(action) ? 2 : 1);
  }, 0);

/** Carries out a plan against a locked store, and saves the result whatever happens. Gives nothing after an error. */
export async function applyPlan(
  { view, interrupts }: Context,
  environment: Environment,
  store: StateStore,
  plan: Plan,
  inputs: ReadonlyMap<string, InputValue>,
): Promise<Applied | undefined> {
  // The journal builds on this. It also finds a state that cannot be written before any object is touched.
  await store.save(plan.priorState);
  const progress = await Progress.begin(view, new Activity("Applying", "apply-start", countSteps(plan)));
  const result = await apply(
    { ...environment, onEvent: (event) => progress.show(event) },
    { plan, inputs, record: (record) => store.record(record) },
  ).finally(() => progress.end());

  const diagnostics = [...result.diagnostics];
  try {
    await store.save(result.state);
  } catch (thrown) {
    diagnostics.push(...diagnosticsOf(thrown), rescue(view, result.state));
  }
  if (interrupts.signal.aborted && !hasErrors(diagnostics)) {
    diagnostics.push(error("Operation cancelled", "The apply was interrupted. The state has all that was done."));
  }
  await view.report(diagnostics);
  if (hasErrors(diagnostics)) return undefined;
  return { counts: { ...progress.counts, import: countChanges(plan).import }, state: result.state };
}

/** Keeps a state that its store refused: in a file, or failing that in the output, as the lesser evil. */
function rescue(view: View, state: State): Diagnostic {
  const copy = state.clone();
  copy.serial++;
  const text = encodeState(copy);
  const advice =
    "The next command in this directory recovers it from the journal, if that could be written. " +
    'Otherwise store it with "terrace state push" before any apply, or objects that now exist may be created again.';
  try {
    writePrivateFile(RESCUE_FILE, text);
    return error("The new state was saved elsewhere", `It is in ${resolve(RESCUE_FILE)}. ${advice}`);
  } catch {
    const event = { type: "errored_state", state: parseJson(text) };
    view.say(view.json ? "The state that could not be saved" : text, event);
    return error("The new state could not be saved", `It was printed instead, secrets included. ${advice}`);
  }
}
