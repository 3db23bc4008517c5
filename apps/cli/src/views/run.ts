import { parseJson } from "@terrace/values";
import type { Drawing } from "../project.ts";
import { drawProgress } from "./progress.ts";
import { showApplied, showPlan, showSummary, streamChanges } from "./results.ts";
import type { View } from "./view.ts";

/** Draws plans and applies as they happen. */
export const drawRun = (view: View): Drawing => ({
  onEvent: drawProgress(view),
  onPlan: (plan, schemas) => showPlan(view, plan, schemas),
  onSavedPlan(plan) {
    if (view.json) streamChanges(view, plan);
    else if (view.summarises) showSummary(view, plan);
  },
  onApplied: (mode, counts, state) => showApplied(view, mode, counts, state),
  onUnsavedState: (text) =>
    view.say(view.json ? "The state that could not be saved" : text, { type: "errored_state", state: parseJson(text) }),
});
