/**
 * Unknown values.
 *
 * A plan is made before the objects in it exist, so some values are not known yet. An unknown stands for a set of
 * values: those of its type, null included, that fit its refinement. Its type may itself be `dynamic`. It can sit
 * anywhere in a known collection, so `kind === "unknown"` asks about the value itself and `isWhollyKnown` about all of
 * it.
 *
 * The invariant: whatever is worked out from an unknown must hold for every value in that set. An apply repeats the
 * work with the real values, and stops if a part that the plan showed as known comes out differently. It is always safe
 * to give a wider unknown, and never safe to guess.
 *
 * With `id` an unknown string, `"web-${id}"` is an unknown that is not null and begins with "web-". So `"web-${id}" ==
 * "db"` is known to be false, and can decide a `count`. `"web-${id}" == "web-1"` stays unknown.
 *
 * An unknown does not record where it came from, and two unknowns are never known to be equal. Giving each an origin
 * was rejected: every operation would pay to merge them, and the few errors that need the cause can trace it in the
 * graph.
 */
import { type Bound, isMapping, isSequence, isWhollyKnown, type UnknownValue, type Value } from "./model.ts";
import { compare } from "./numbers/arithmetic.ts";
import type { ExactNumber } from "./numbers/exact-number.ts";
import { conformsTo } from "./type.ts";

/**
 * The least and the most elements that a collection, tuple or object can turn out to have, if it is not null.
 * They differ for a known set too when it holds unknowns, which may prove equal.
 */
export function lengthRange(value: Value): { readonly min: number; readonly max: number } {
  if (isSequence(value)) {
    const max = value.items.length;
    return { min: value.kind === "set" && !isWhollyKnown(value) ? 1 : max, max };
  }
  if (isMapping(value)) return { min: value.entries.size, max: value.entries.size };
  const { type } = value;
  if (type.kind === "tuple") return { min: type.elements.length, max: type.elements.length };
  if (type.kind === "object") return { min: type.attributes.size, max: type.attributes.size };
  const refinement = value.kind === "unknown" ? value.refinement : undefined;
  return { min: refinement?.minLength ?? 0, max: refinement?.maxLength ?? Number.POSITIVE_INFINITY };
}

function isInside(n: ExactNumber, bound: Bound | undefined, side: 1 | -1): boolean {
  if (bound === undefined) return true;
  const order = compare(n, bound.value);
  return order === side || (order === 0 && bound.inclusive);
}

/**
 * Whether the unknown could turn out to be `value`, going by its type and refinement. Null fits any type, unless the
 * refinement rules it out.
 */
export function admits(unknown: UnknownValue, value: Value): boolean {
  const {
    notNull,
    prefix = "",
    min,
    max,
    minLength = 0,
    maxLength = Number.POSITIVE_INFINITY,
  } = unknown.refinement ?? {};
  if (value.kind === "null") return !notNull;
  if (unknown.type.kind === "dynamic" || value.type.kind === "dynamic") return true;
  if (!conformsTo(value.type, unknown.type)) return false;
  if (value.kind === "string") return value.value.startsWith(prefix);
  if (value.kind === "number") return isInside(value.value, min, 1) && isInside(value.value, max, -1);
  const length = lengthRange(value);
  return length.max >= minLength && length.min <= maxLength;
}
