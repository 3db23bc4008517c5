// A step is all that one run needs: `files`, the `state` before it, and `flags`. It is chosen with that state in view,
// so that targets, moves and failures meet objects that exist.
import { objectsIn, withoutKeys } from "../states.js";
import { edit } from "./edits.js";
import { filesOf } from "./files.js";
import { importSome, move, remove } from "./refactorings.js";
import { instancesOf, MOST_INSTANCES, placesIn } from "./tree.js";

const FIRST_RUNS = { plain: 17, target: 2, exclude: 1 };
const LATER_RUNS = {
  plain: 36,
  target: 18,
  "destroy target": 15,
  exclude: 7,
  "destroy exclude": 7,
  destroy: 5,
  "refresh-only": 5,
  "refresh-only target": 1,
  replace: 6,
};
const BESIDE_DEPOSED = { ...LATER_RUNS, target: 70, exclude: 20 };

/** An instance's address, or a wider one that holds it. */
function widened(dice, address) {
  const modules = address.match(/module\.[^.]+/g) ?? [];
  const module = modules.slice(0, 1 + dice.below(Math.max(modules.length, 1))).join(".");
  const withoutLastKey = (text) => text.replace(/\[[^\]]*\]$/, "");
  const forms = {
    instance: address,
    resource: withoutLastKey(address),
    moduleInstance: module || address,
    call: withoutLastKey(module || address),
    keyless: withoutKeys(address),
  };
  return forms[dice.weighted({ instance: 10, resource: 4, moduleInstance: 4, call: 1, keyless: 1 })];
}

function flagsFor(dice, run, tree, objects) {
  const words = run.split(" ");
  const flags = words.filter((word) => word === "destroy" || word === "refresh-only").map((word) => `-${word}`);
  const declared = instancesOf(tree);
  const chooseAddress = () => {
    const isStored = objects.length > 0 && dice.percent(words[0] === "destroy" ? 92 : 30);
    const { address, block } = dice.pick(isStored ? objects : declared);
    if (block && dice.percent(50)) block[dice.pick(["version", "generation"])]++;
    return widened(dice, address);
  };
  const filter = words.find((word) => word === "target" || word === "exclude");
  if (filter) flags.push(`-${filter}=${chooseAddress()}`);
  if (filter && dice.percent(20)) flags.push(`-${filter}=${chooseAddress()}`);
  if (run === "replace" || (run === "target" && dice.percent(10)))
    flags.push(`-replace=${dice.pick(objects.length > 0 ? objects : declared).address}`);
  if (words[0] !== "refresh-only" && objects.length > 0 && dice.percent(12)) flags.push("-refresh=false");
  return [...new Set(flags)];
}

/** Makes one instance fail, and sees to it that the run has a reason to create or delete it. */
function injectFailure(dice, run, tree, objects) {
  const isDestroy = run.startsWith("destroy");
  if (objects.length > 0 && (isDestroy || dice.percent(35))) {
    const { id, address } = dice.pick(objects);
    const name = withoutKeys(address).split(".").at(-1);
    const block = placesIn(tree).find((place) => place.block.name === name)?.block;
    if (!block) return undefined;
    block.failsToDelete = id;
    if (!isDestroy) block.generation++;
    return "failure at delete";
  }
  const { block, label } = dice.pick(instancesOf(tree));
  block.failsToCreate = label;
  block.generation++;
  if (objects.length > 0 && dice.percent(50)) block.createFirst = true;
  return "failure at create";
}

const modulesIn = (tree) => new Set([tree, ...placesIn(tree).flatMap(({ block }) => block.body ?? [])]);

function chanceOfRefactoring(run) {
  // The peers differ on `removed`, and both refuse a move that the targets leave out.
  if (run.includes("exclude")) return 0;
  return { plain: 75, replace: 30, target: 20 }[run] ?? 15;
}

/** The next step, the tree that it has, and the `features` that were put in. `previous` is not changed. */
export function nextStep(dice, previous, state, isFirst) {
  const tree = structuredClone(previous);
  const objects = objectsIn(state);
  const run = dice.weighted(
    isFirst ? FIRST_RUNS : objects.some(({ deposed }) => deposed) ? BESIDE_DEPOSED : LATER_RUNS,
  );
  for (const module of modulesIn(tree)) module.statements = [];
  for (const { block } of placesIn(tree)) Object.assign(block, { failsToCreate: undefined, failsToDelete: undefined });

  const refactors = dice.percent(isFirst ? 5 : chanceOfRefactoring(run)) && !run.includes("exclude");
  const features = [run];
  if (refactors) {
    const kind = isFirst
      ? "importSome"
      : dice.weighted({ move: run.includes("target") ? 2 : 12, remove: 5, importSome: 2 });
    features.push({ move, remove, importSome }[kind](dice, tree, objects));
    for (const module of modulesIn(tree)) module.statements = dice.shuffled(module.statements);
  }
  const edits = isFirst ? 0 : dice.pick(refactors ? [0, 0, 1] : [1, 2, 2, 3]);
  for (let made = 0; made < edits; made++) edit(dice, tree);
  const { length } = instancesOf(tree);
  if (length === 0 || length > MOST_INSTANCES) return nextStep(dice, previous, state, isFirst);

  if (!run.startsWith("refresh-only") && dice.percent(refactors || isFirst ? 18 : 35))
    features.push(injectFailure(dice, run, tree, objects));
  const flags = flagsFor(dice, run, tree, objects);
  return { tree, step: { files: filesOf(tree), state, flags }, features: features.filter(Boolean) };
}
