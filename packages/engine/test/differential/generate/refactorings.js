// Edits that come with `moved`, `removed` or `import` blocks. Each changes the tree in place, and returns the name of
// what it did, or nothing if the tree has no place for it.
import { addResource, drop } from "./edits.js";
import { failingWhere, section } from "./files.js";
import { addressOf, freshName, instancesOf, keysOf, moduleInstances, placesIn, repetition } from "./tree.js";

const moved = (from, to) => section("moved", [`from = ${from}`, `to = ${to}`]);

/** Says in the block's own module that it moved, or in the root for just one instance of that module. */
function declareMove(dice, tree, { module, calls }, from, to, chanceOfOne = 15) {
  const one = calls.length > 0 && dice.percent(chanceOfOne) ? dice.pick(moduleInstances(calls)) : undefined;
  if (one) tree.statements.push(moved(one.prefix + from, one.prefix + to));
  else module.statements.push(moved(from, to));
}

function rename(dice, tree, place, chanceOfOne) {
  const from = addressOf(place.block);
  place.block.name = freshName(tree, Boolean(place.block.body));
  declareMove(dice, tree, place, from, addressOf(place.block), chanceOfOne);
}

/** Changes how a block repeats, and moves some of the keys that go to keys that are there. */
function rekey(dice, tree, place, chanceOfMove, chanceOfOne) {
  const { block } = place;
  const old = keysOf(block);
  block.repetition = block.repetition && dice.percent(35) ? undefined : repetition(dice);
  const free = dice.shuffled(keysOf(block));
  for (const key of old.filter((key) => !keysOf(block).includes(key))) {
    if (free.length > 0 && dice.percent(chanceOfMove))
      declareMove(dice, tree, place, addressOf(block, key), addressOf(block, free.pop()), chanceOfOne);
  }
}

const resourcesIn = (module) => module.blocks.filter((block) => !block.body);
const isNested = ({ calls }) => calls.length > 0;

/** For each kind of move, the places that suit it and how to make it. */
const MOVES = {
  resource: { suits: ({ block }) => !block.body, make: rename },
  module: { suits: ({ block }) => block.body, make: rename },
  keys: { suits: ({ block }) => !block.body, make: (dice, tree, place) => rekey(dice, tree, place, 85) },
  "module keys": { suits: ({ block }) => block.body, make: (dice, tree, place) => rekey(dice, tree, place, 85) },
  implied: {
    suits: ({ block }) => !block.body && block.repetition?.by !== "for_each",
    make(dice, tree, place) {
      const { block } = place;
      const last = keysOf(block).at(-1);
      block.repetition = block.repetition ? undefined : { by: "count", keys: [0, 1] };
      // One module instance may say otherwise.
      if (isNested(place) && dice.percent(60) && last !== keysOf(block).at(-1))
        declareMove(dice, tree, place, addressOf(block, last), addressOf(block, keysOf(block).at(-1)), 100);
    },
  },
  chain: {
    suits: () => true,
    make(dice, tree, place) {
      rename(dice, tree, place, 0);
      if (dice.percent(50)) rename(dice, tree, place, 0);
      else rekey(dice, tree, place, 85, 0);
    },
  },
  "module and member": {
    suits: isNested,
    make(dice, tree, place) {
      rename(dice, tree, place, 30);
      const call = placesIn(tree).find(({ block }) => block === place.calls.at(-1));
      rename(dice, tree, call, 0);
    },
  },
  "blocked key": {
    suits: ({ block }) => keysOf(block).length > 1,
    make(dice, tree, place) {
      const { block } = place;
      const { by, keys } = block.repetition;
      declareMove(dice, tree, place, addressOf(block, keys.at(-1)), addressOf(block, keys[0]));
      if (dice.percent(65)) rename(dice, tree, place, 0);
      else block.repetition = { by, keys: keys.slice(0, -1) };
    },
  },
  "blocked resource": {
    suits: ({ module, block }) => !block.body && resourcesIn(module).length > 1,
    make(dice, tree, place) {
      drop(place);
      declareMove(dice, tree, place, addressOf(place.block), addressOf(dice.pick(resourcesIn(place.module))), 60);
      const call = placesIn(tree).find(({ block }) => block === place.calls.at(-1));
      if (call && dice.percent(70)) rename(dice, tree, call, 0);
    },
  },
  "into a module": {
    suits: ({ module, block }) => !block.body && module.blocks.some((call) => call.body && keysOf(call).length > 0),
    make(dice, tree, place) {
      const call = dice.pick(place.module.blocks.filter((call) => call.body && keysOf(call).length > 0));
      call.body.blocks.push(...drop(place));
      const from = addressOf(place.block);
      declareMove(dice, tree, place, from, `${addressOf(call, dice.pick(keysOf(call)))}.${from}`);
    },
  },
  "out of a module": {
    suits: ({ module, calls }) => calls.length > 0 && module.blocks.length > 1 && moduleInstances(calls).length > 0,
    make(dice, tree, place) {
      tree.blocks.push(...drop(place));
      const to = addressOf(place.block);
      tree.statements.push(moved(dice.pick(moduleInstances(place.calls)).prefix + to, to));
    },
  },
};

export function move(dice, tree) {
  const [name, { suits, make }] = dice.pick(Object.entries(MOVES).filter(([, one]) => placesIn(tree).some(one.suits)));
  make(dice, tree, dice.pick(placesIn(tree).filter(suits)));
  return `moved: ${name}`;
}

/** Removes a block. If it is a call, further `removed` blocks may name it again, or things inside it. */
export function remove(dice, tree, objects) {
  const places = placesIn(tree).filter(({ module }) => module.blocks.length > 1);
  const calls = places.filter(({ block }) => block.body);
  const place = dice.pick(calls.length > 0 && dice.percent(50) ? calls : places);
  if (!place) return undefined;
  const inside = place.block.body ? placesIn(place.block.body, [...place.calls, place.block]) : [];
  const again = place.block.body && dice.percent(25) ? [place] : [];
  const named = [...(dice.percent(90) ? [place] : []), ...again, ...inside.filter(() => dice.percent(45))];
  drop(place);
  for (const { block, calls } of named) {
    const depth = dice.percent(50) ? 0 : place.calls.length;
    const from = [...calls.slice(depth), block].map((step) => addressOf(step)).join(".");
    const destroy = dice.weighted({ false: 7, true: 4, unsaid: 1 });
    const victim = dice.pick(objects.filter(({ address }) => address.includes(addressOf(block))));
    const fails = !block.body && destroy === "true" && victim && dice.percent(25);
    (depth === 0 ? tree : place.module).statements.push(
      section("removed", [
        `from = ${from}`,
        destroy !== "unsaid" && `lifecycle { destroy = ${destroy} }`,
        fails && failingWhere(`self.id == "${victim.id}"`, "destroy"),
      ]),
    );
  }
  return named.length > 1 ? "removed: overlapping" : "removed: one";
}

/** Imports instances that the state lacks, and now and then one that it has. */
export function importSome(dice, tree, objects) {
  const isNew = ({ address }) => !objects.some((object) => object.address === address);
  const place = dice.pick(placesIn(tree));
  if (!instancesOf(tree).some(isNew)) addResource(dice, tree, place);
  const chosen = instancesOf(tree).filter((instance) => dice.percent(isNew(instance) ? 65 : 8));
  for (const { address } of chosen)
    tree.statements.push(section("import", [`to = ${address}`, `id = "found${++tree.names}"`]));
  return chosen.length > 0 ? "import" : undefined;
}
