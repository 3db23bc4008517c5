// The ordinary changes that people make to a configuration between two runs.
import { newCall, newResource, placesIn, reference, repetition, wire } from "./tree.js";

const before = ({ module, block }) => module.blocks.slice(0, module.blocks.indexOf(block));

/** Takes a block out of its module. References to it go with it. */
export const drop = ({ module, block }) => module.blocks.splice(module.blocks.indexOf(block), 1);

/** Adds a resource after the block at a place, and returns it. */
export function addResource(dice, tree, place) {
  const earlier = [...before(place), place.block];
  const block = newResource(dice, tree, earlier);
  place.module.blocks.splice(earlier.length, 0, block);
  return block;
}

const EDITS = {
  update: (_dice, _tree, { block }) => block.version++,
  replace: (_dice, _tree, { block }) => block[block.body ? "version" : "generation"]++,
  toggleCreateFirst(_dice, _tree, { block }) {
    block.createFirst = !block.createFirst;
  },
  repeat(dice, _tree, { block }) {
    block.repetition = dice.percent(25) ? undefined : repetition(dice);
  },
  // One key goes, and in a for_each another may come.
  shiftKeys(dice, _tree, { block }) {
    if (!block.repetition) return;
    const { by, keys } = block.repetition;
    const added = by === "for_each" && !keys.includes("w") && dice.percent(60) ? ["w"] : [];
    block.repetition = { by, keys: by === "count" ? keys.slice(0, -1) : [...keys.slice(1), ...added] };
  },
  rewire: (dice, _tree, place) => wire(dice, place.block, before(place)),
  // This changes no value, so only the stored dependencies can show it.
  await(dice, _tree, place) {
    place.block.dependsOn = [reference(dice, before(place))];
  },
  // What the block used now uses it.
  reverse(dice, _tree, place) {
    const user = dice.pick(before(place));
    place.module.blocks.unshift(...drop(place));
    user?.inputs.push(reference(dice, [place.block]));
  },
  remove: (_dice, _tree, place) => place.module.blocks.length > 1 && drop(place),
  add: addResource,
  callAgain(dice, tree, { module, block }) {
    if (block.body) module.blocks.push(newCall(dice, tree, module.blocks, block.body));
  },
};

const WEIGHTS = {
  update: 2,
  replace: 6,
  toggleCreateFirst: 1,
  repeat: 2,
  shiftKeys: 4,
  rewire: 3,
  await: 2,
  reverse: 1,
  remove: 4,
  add: 2,
  callAgain: 1,
};

/** Makes one edit, in place. */
export function edit(dice, tree) {
  const place = dice.pick(placesIn(tree));
  if (place) EDITS[dice.weighted(WEIGHTS)](dice, tree, place);
}
