import { admits, identical, isMapping, isSequence, type Path, type Value } from "@terrace/values";
import { type Breach, breach } from "./breach.ts";
import type { BlockSchema, NestedBlock } from "./schema.ts";
import { childOf, childrenOf, isSingle, sizeOf } from "./shape.ts";

type Check = (planned: Value, actual: Value, path: Path) => Breach[];

/** Searches outward from the same position, where the match usually is. */
function someNear(items: readonly Value[], position: number, matches: (item: Value) => boolean): boolean {
  for (let distance = 0; distance <= Math.max(position, items.length - position); distance++) {
    const [after, before] = [items[position + distance], distance > 0 && items[position - distance]];
    if ((after && matches(after)) || (before && matches(before))) return true;
  }
  return false;
}

/** Every element needs a counterpart on the other side. The set may shrink, as unknowns can turn out equal. */
function checkSet(planned: readonly Value[], actual: readonly Value[], path: Path, check: Check): Breach[] {
  const fits = (before: Value, after: Value): boolean => check(before, after, path).length === 0;
  if (!planned.every((before, at) => someNear(actual, at, (after) => fits(before, after)))) {
    return breach(path, "lacks an element that was planned");
  }
  const allPlanned = actual.every((after, at) => someNear(planned, at, (before) => fits(before, after)));
  return allPlanned && actual.length <= planned.length ? [] : breach(path, "has an element that was not planned");
}

function checkElements(planned: Value, actual: Value, path: Path, check: Check): Breach[] {
  if (planned.kind === "set" && isSequence(actual)) return checkSet(planned.items, actual.items, path, check);
  if (sizeOf(planned) !== sizeOf(actual)) {
    return breach(path, `was planned with ${sizeOf(planned)} elements but now has ${sizeOf(actual)}`);
  }
  if (isMapping(planned) && isMapping(actual) && [...planned.entries.keys()].some((key) => !actual.entries.has(key))) {
    return breach(path, "has other keys than were planned");
  }
  return [...childrenOf(planned)].flatMap(([step, child]) => check(child, childOf(actual, step), [...path, step]));
}

function checkValue(planned: Value, actual: Value, path: Path): Breach[] {
  if (planned.kind === "unknown") {
    // Providers drop refinements, so one unknown may always follow another.
    return actual.kind === "unknown" || admits(planned, actual)
      ? []
      : breach(path, "is outside the type or range that was planned");
  }
  if (planned.kind === "null") {
    const unconstrained = planned.type.kind === "dynamic";
    return actual.kind === "null" || unconstrained ? [] : breach(path, "was planned as null but now has a value");
  }
  if (actual.kind === "null") return breach(path, "had a planned value but is now null");
  if (actual.kind === "unknown") return breach(path, "was known in the plan but is now unknown");
  if (planned.kind !== actual.kind) return breach(path, "has another type than was planned");
  if (identical(planned, actual)) return [];
  if (isSequence(planned) || isMapping(planned)) return checkElements(planned, actual, path, checkValue);
  return breach(path, "differs from the planned value");
}

function checkBlocks({ nesting, block }: NestedBlock, planned: Value, actual: Value, path: Path): Breach[] {
  if (planned.kind === "unknown") return [];
  if (isSingle(nesting)) return checkObject(block, planned, actual, path);
  if (planned.kind === "null" || actual.kind === "null" || actual.kind === "unknown") return [];
  return checkElements(planned, actual, path, (before, after, at) => checkObject(block, before, after, at));
}

function checkObject(block: BlockSchema, planned: Value, actual: Value, path: Path): Breach[] {
  if (planned.kind === "null")
    return actual.kind === "null" ? [] : breach(path, "was planned as absent but is present");
  if (actual.kind === "null") return breach(path, "was planned as present but is absent");
  if (identical(planned, actual)) return [];
  const breaches: Breach[] = [];
  for (const [name, attribute] of block.attributes) {
    const found = checkValue(childOf(planned, name), childOf(actual, name), [...path, name]);
    // A path inside a secret would show its keys.
    const secret = found.length > 0 && attribute.sensitive;
    breaches.push(...(secret ? breach([...path, name], "differs from the planned value") : found));
  }
  for (const [name, nested] of block.blocks) {
    breaches.push(...checkBlocks(nested, childOf(planned, name), childOf(actual, name), [...path, name]));
  }
  return breaches;
}

/**
 * Lists where a later plan, or the result of an apply, departs from a part of `planned` that was known. An unknown may
 * become anything that its type and refinement admit, or stay unknown, so after an apply the caller must check that
 * none is left. Marks are ignored, and no path goes inside a sensitive attribute.
 */
export const checkCompatible = (block: BlockSchema, planned: Value, actual: Value): Breach[] =>
  checkObject(block, planned, actual, []);
