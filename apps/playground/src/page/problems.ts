import type { Place, Problem } from "@terrace/analysis";
import { button, element } from "./dom.ts";
import type { Editor } from "./editor.ts";

function linkTo(place: Place | undefined, editor: Editor): HTMLElement | undefined {
  const text = place && editor.files.get(place.path);
  if (!place || text === undefined) return undefined;
  let line = 1;
  for (let at = text.indexOf("\n"); at >= 0 && at < place.start; at = text.indexOf("\n", at + 1)) line++;
  return button(`${place.path}:${line}`, { class: "link" }, () => editor.goTo(place));
}

/** Errors and warnings, each with a way to its place. */
export const drawProblems = (problems: readonly Problem[], editor: Editor): HTMLElement[] =>
  problems.map(({ severity, summary, detail, place }) =>
    element(
      "div",
      { class: "problem" },
      element("strong", { class: severity }, `${severity === "error" ? "Error" : "Warning"}: ${summary} `),
      linkTo(place, editor),
      element("p", {}, detail),
    ),
  );
