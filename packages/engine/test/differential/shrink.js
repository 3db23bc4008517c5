import { objectsIn } from "./states.js";

const without = (list, index) => list.toSpliced(index, 1);

/** A text without one of its blocks, one setting, or one of the parts that a setting joins. */
function* smallerTexts(text) {
  const blocks = text.trimEnd().split("\n\n");
  for (const index of blocks.keys()) yield `${without(blocks, index).join("\n\n")}\n`;
  const pieces =
    /^ {2}provisioner [\s\S]*?^ {2}\}\n|^ {2}(?!source|from|to )\w+ (?:= .*|\{.*\})\n|, (?:var|local)\.\w+/gm;
  for (const { 0: piece, index } of text.matchAll(pieces))
    yield text.slice(0, index) + text.slice(index + piece.length);
}

function* smallerStates(state) {
  for (const index of state.resources.keys()) yield { ...state, resources: without(state.resources, index) };
  for (const { stored } of objectsIn(state)) {
    const resources = state.resources.map((one) => ({
      ...one,
      instances: one.instances.filter((it) => it !== stored),
    }));
    yield { ...state, resources: resources.filter(({ instances }) => instances.length > 0) };
  }
  if (Object.keys(state.outputs).length > 0) yield { ...state, outputs: {} };
}

function* smallerSteps(step) {
  const { files, state, flags } = step;
  for (const index of flags.keys()) yield { ...step, flags: without(flags, index) };
  for (const [name, text] of Object.entries(files)) {
    const others = Object.fromEntries(Object.entries(files).filter(([other]) => other !== name));
    if (name !== "main.tf") yield { ...step, files: others };
    for (const smaller of smallerTexts(text))
      if (smaller !== text) yield { ...step, files: { ...files, [name]: smaller } };
  }
  for (const smaller of smallerStates(state)) yield { ...step, state: smaller };
}

/** Takes pieces out of a step for as long as `stillDiffers` holds for what is left. */
export async function shrink(step, stillDiffers) {
  let smallest = step;
  for (let hasShrunk = true; hasShrunk; ) {
    hasShrunk = false;
    // After a success the same position holds the next piece, so a pass does not try the earlier ones again.
    let candidates = [...smallerSteps(smallest)];
    for (let index = 0; index < candidates.length; ) {
      if (await stillDiffers(candidates[index])) {
        [smallest, hasShrunk] = [candidates[index], true];
        candidates = [...smallerSteps(smallest)];
      } else index++;
    }
  }
  return smallest;
}
