// Compares an observation with a recorded one, in which VARIES stands for any value.
import { isDeepStrictEqual } from "node:util";
import { UNKNOWN } from "./engine.js";

const VARIES = "<varies>";
const isContainer = (value) => value !== null && typeof value === "object";
const sameKind = (a, b) => isContainer(a) && isContainer(b) && Array.isArray(a) === Array.isArray(b);
const own = (object, key) => (Object.hasOwn(object, key) ? object[key] : undefined);
const show = (value) => (JSON.stringify(value) ?? "nothing").slice(0, 300);

/** What two runs agree on: ids, timestamps and the like become VARIES. */
export function agreed(a, b) {
  if (isDeepStrictEqual(a, b)) return a;
  if (!sameKind(a, b) || !isDeepStrictEqual(Object.keys(a).sort(), Object.keys(b).sort())) return VARIES;
  if (Array.isArray(a)) return a.map((item, i) => agreed(item, b[i]));
  return Object.fromEntries(Object.entries(a).map(([key, value]) => [key, agreed(value, b[key])]));
}

export function differences(expected, actual, path = "") {
  if (expected === VARIES && actual !== undefined && actual !== null && actual !== UNKNOWN) return [];
  if (sameKind(expected, actual)) {
    const keys = new Set([...Object.keys(expected), ...Object.keys(actual)]);
    return [...keys].flatMap((key) => differences(own(expected, key), own(actual, key), `${path}/${key}`));
  }
  return expected === actual ? [] : [`${path}: expected ${show(expected)}, got ${show(actual)}`];
}
