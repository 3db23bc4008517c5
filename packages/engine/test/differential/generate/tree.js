// A tree is a module: a list of blocks, and its outputs. A block is a resource, or a call whose `body` is a module.
// A reference names a block by its id, and counts only while that block stands before it in the same module. So
// every tree is acyclic, and stays so under any edit.

const COUNTS = [[0, 1], [0, 1], [0, 1], [0, 1], [0], [0, 1, 2]];
const KEYS = [["x", "y"], ["x", "y"], ["x", "y"], ["x", "y"], ["y"], ["y", "z"]];

/** The most resource instances that a tree may have. */
export const MOST_INSTANCES = 14;

/** A `count` or `for_each`, with the keys that it gives. */
export function repetition(dice) {
  const by = dice.pick(["count", "for_each"]);
  return { by, keys: dice.percent(4) ? [] : dice.pick(by === "count" ? COUNTS : KEYS) };
}

/** A reference to one of `blocks`, or to the module's variable. Its `form` is a wish, which not every block can meet. */
export function reference(dice, blocks) {
  return {
    to: dice.percent(blocks.length === 0 ? 100 : 12) ? "variable" : dice.pick(blocks).id,
    form: dice.weighted({ literal: 9, sameKey: 4, splat: 4, whole: 4, wholeInstance: 2, undeclared: 1 }),
    keyIndex: dice.below(6),
    attribute: dice.percent(30) ? "output" : "id",
    throughLocal: dice.percent(20),
  };
}

/** Gives a block new references to the blocks before it. */
export function wire(dice, block, earlier) {
  const some = (chance) => (dice.percent(chance) ? [reference(dice, earlier)] : []);
  block.inputs = [...some(60), ...some(15)];
  block.triggers = block.body ? [] : some(25);
  block.dependsOn = some(block.body ? 15 : 25);
}

/** A name that the tree has never had. */
export const freshName = (tree, isCall) => `${isCall ? "m" : "r"}${++tree.names}`;

function newBlock(dice, tree, earlier, fields) {
  const name = freshName(tree, Boolean(fields.body));
  const block = { id: name, name, version: 0, ...fields };
  // Equal keys let `a[each.key]` work.
  const model = dice.percent(40) ? dice.pick(earlier)?.repetition : undefined;
  if (dice.percent(block.body ? 72 : 42)) block.repetition = model ?? repetition(dice);
  wire(dice, block, earlier);
  return block;
}

export const newResource = (dice, tree, earlier) =>
  newBlock(dice, tree, earlier, { generation: 0, createFirst: dice.percent(18), followsLeader: dice.percent(5) });

export const newCall = (dice, tree, earlier, body) =>
  newBlock(dice, tree, earlier, { body, feedsBack: dice.percent(12) });

function fill(dice, tree, module, depth) {
  const size = dice.pick(depth === 0 ? [2, 3, 3] : [1, 2, 2, 2, 3]);
  const callAt = dice.percent([85, 35, 0][depth]) ? dice.below(size) : -1;
  const blocks = [];
  while (blocks.length < size) {
    const isCall = blocks.length === callAt || (depth === 0 && dice.percent(10));
    const body = isCall && fill(dice, tree, { folder: `d${++tree.names}` }, depth + 1);
    blocks.push(body ? newCall(dice, tree, blocks, body) : newResource(dice, tree, blocks));
  }
  // Some blocks feed no output, so that waiting for an output differs from waiting for the module.
  const outputs = Array.from({ length: depth === 0 ? 2 : 1 }, () => reference(dice, blocks));
  return Object.assign(module, { blocks, outputs, statements: [] });
}

export function newTree(dice) {
  const tree = { names: 0 };
  const { length } = instancesOf(fill(dice, tree, tree, 0));
  return length >= 3 && length <= MOST_INSTANCES - 2 ? tree : newTree(dice);
}

/** Every block, with its module and the calls that lead there. */
export const placesIn = (module, calls = []) =>
  module.blocks.flatMap((block) => [
    { module, block, calls },
    ...(block.body ? placesIn(block.body, [...calls, block]) : []),
  ]);

export const keysOf = (block) => block.repetition?.keys ?? [undefined];
export const keySuffix = (key) => (key === undefined ? "" : `[${JSON.stringify(key)}]`);
export const addressOf = (block, key) => `${block.body ? "module" : "terraform_data"}.${block.name}${keySuffix(key)}`;

/** The module instances that a chain of calls makes: what their addresses start with, and their `var.path`. */
export const moduleInstances = (calls) =>
  calls.reduce(
    (parents, call) =>
      parents.flatMap(({ prefix, path }) =>
        keysOf(call).map((key) => ({
          prefix: `${prefix}${addressOf(call, key)}.`,
          path: `${path}${call.name}-${key ?? ""}/`,
        })),
      ),
    [{ prefix: "", path: "" }],
  );

/** Every resource instance that the tree declares. `label` is what the instance can work out about itself. */
export const instancesOf = (tree) =>
  placesIn(tree)
    .filter(({ block }) => !block.body)
    .flatMap(({ block, calls }) =>
      moduleInstances(calls).flatMap(({ prefix, path }) =>
        keysOf(block).map((key) => ({ block, address: prefix + addressOf(block, key), label: `${path}${key ?? ""}` })),
      ),
    );
