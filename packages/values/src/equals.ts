import { identical } from "./identical.ts";
import { mark } from "./marks.ts";
import { deepMarks, isMapping, isSequence, isWhollyKnown, type UnknownValue } from "./model.ts";
import { isOpenType } from "./open.ts";
import { admits } from "./refinement.ts";
import { partsMatch, Type, typesEqual } from "./type.ts";
import { Value } from "./value.ts";

/**
 * The language's `==`, which converts nothing: `1` is not "1". Nulls are equal whatever their types. The result is an
 * unknown bool unless what is known already decides it, and has all marks of both sides.
 */
export function equals(a: Value, b: Value): Value {
  const verdict = decide(a, b);
  const result = verdict === undefined ? Value.unknown(Type.bool, { notNull: true }) : Value.bool(verdict);
  return mark(result, deepMarks(a) | deepMarks(b));
}

/** Undefined when unknowns leave it open. */
function decide(a: Value, b: Value): boolean | undefined {
  if (a.kind === "unknown") return b.kind === "unknown" || couldBecome(a, b) ? undefined : false;
  if (b.kind === "unknown") return decide(b, a);
  if (a.kind === "null" || b.kind === "null") return a.kind === b.kind;
  if (isWhollyKnown(a) && isWhollyKnown(b)) return identical(a, b);
  if (hasOpenType(a) || hasOpenType(b)) return couldMatch(a.type, b.type) ? undefined : false;
  if (!typesEqual(a.type, b.type)) return false;
  if (a.kind === "set") return undefined;
  const others = childrenOf(b);
  const own = childrenOf(a);
  if (own.size !== others.size) return false;
  for (const [step, child] of own) {
    const other = others.get(step);
    const verdict = other !== undefined && decide(child, other);
    if (verdict !== true) return verdict;
  }
  return true;
}

function couldBecome(unknown: UnknownValue, value: Value): boolean {
  return admits(unknown, value) || (hasOpenType(value) && couldMatch(unknown.type, value.type));
}

function couldMatch(a: Type, b: Type): boolean {
  if (isOpenType(a) || isOpenType(b)) return true;
  return a.kind === "dynamic" || b.kind === "dynamic" || partsMatch(a, b, couldMatch);
}

function childrenOf(value: Value): ReadonlyMap<string | number, Value> {
  return isMapping(value) ? value.entries : new Map(isSequence(value) ? value.items.entries() : []);
}

/** Whether part of the value's type will only be known after apply. */
function hasOpenType(value: Value): boolean {
  if (isWhollyKnown(value) || !value.type.hasDynamic) return false;
  return value.kind === "unknown" || [...childrenOf(value).values()].some(hasOpenType);
}
