import { referenceFor, writeFiles, writeStep } from "./peers.js";
import { objectsIn } from "./states.js";

const json = (value) => JSON.stringify(value, null, 2);

/** How much there is to read in a step. */
export const sizeOf = ({ files, state }) =>
  Object.values(files).join("").split("\n").length + 3 * objectsIn(state).length;

function objectLine({ address, id, deposed, stored }) {
  const marks = [deposed && "deposed", stored.status, stored.create_before_destroy && "create_before_destroy"];
  return [address, `id=${id}`, ...marks.filter(Boolean), `needs [${(stored.dependencies ?? []).join(", ")}]`].join(" ");
}

const actionsLines = ({ plan }) =>
  (plan?.resource_changes ?? [])
    .filter(({ change }) => change.actions[0] !== "no-op")
    .map(({ address, deposed, change }) => `${change.actions.join("+")} ${address}${deposed ? " (deposed)" : ""}`);

const errorLines = ({ planDiagnostics, applyDiagnostics = [] }) =>
  [...planDiagnostics, ...applyDiagnostics]
    .filter(({ severity }) => severity === "error")
    .map(({ summary, detail }) => `${summary}: ${detail}`);

function differenceLine({ aspect, subject, ours, theirs, first, tolerated }) {
  const values = first ? "" : `: ours ${JSON.stringify(ours)}, theirs ${JSON.stringify(theirs)}`;
  return `${tolerated ? "(tolerated) " : ""}${aspect}: ${subject}${values}`;
}

/** A judged step on one page. */
export function describe({ name, step, ours, theirs, differences }) {
  const peer = referenceFor(step);
  const sections = {
    ...Object.fromEntries(Object.entries(step.files).map(([file, text]) => [file, text.split("\n").filter(Boolean)])),
    "state before": objectsIn(step.state).map(objectLine),
    [`${peer}'s plan`]: actionsLines(theirs),
    [`${peer}'s errors`]: errorLines(theirs),
    "our errors": errorLines(ours),
    differences: differences.map(differenceLine),
  };
  const filled = Object.entries(sections).filter(([, lines]) => lines.length > 0);
  const command = [peer, "plan", ...step.flags.map((flag) => `'${flag}'`)].join(" ");
  return [`# Step ${name}: ${command}`, ...filled.flatMap(([title, lines]) => [`=== ${title}`, ...lines]), ""].join(
    "\n",
  );
}

/** Writes a folder in which either program can run the step, with both answers. */
export function writeReproduction(folder, judged) {
  const { step, ours, theirs } = judged;
  writeStep(folder, step);
  writeFiles(folder, { "README.txt": describe(judged), "ours.json": json(ours), "theirs.json": json(theirs) });
}
