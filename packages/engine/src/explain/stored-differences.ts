// Reading the differences between two stored objects, which providers write in their own ways.
import type { ResourceChange } from "@terrace/plan";
import { isMapping, type Value } from "@terrace/values";
import { type Place, partOf } from "../trace/origins.ts";
import { valueOfPart } from "../trace/parts.ts";
import {
  type Difference,
  differ,
  differences,
  isBlank,
  isKey,
  type LoosePath,
  partAt,
  SHAPE,
  strangers,
} from "../trace/paths.ts";

/** If a set of blocks has lost one and gained one, that block has changed, and its differences can be told. */
export function* insideSets(difference: Difference): Generator<Difference> {
  const { path, was, now } = difference;
  const [gone, come] =
    was.kind === "set" && now.kind === "set"
      ? [strangers(was.items, now.items), strangers(now.items, was.items)]
      : [[], []];
  if (gone.length === 1 && come.length === 1 && isMapping(come[0] as Value)) {
    for (const inner of differences(gone[0], come[0], [...path, undefined]))
      if (!isBlank(inner.was) || !isBlank(inner.now)) yield inner;
  } else yield difference;
}

/** A path as far as it singles out one part. */
export const exactPart = (path: LoosePath): LoosePath => {
  const end = path.findIndex((step) => !isKey(step));
  return end < 0 ? path : path.slice(0, end);
};

/** A first refresh often turns a null into an empty value, which seldom matters to a reader. */
export const isNoise = ({ before, after }: ResourceChange, path: LoosePath): boolean =>
  [...differences(partAt(before, path), partAt(after, path))].every(({ was, now }) => isBlank(was) && isBlank(now));

export const isSet = (place: Place): boolean => valueOfPart(partOf(place))?.kind !== "null";

/** Of the arguments of a set's blocks, those that have a value. If that is just one, its earlier value is known too. */
export function holding(places: Place[], now: Value, was: Value | undefined): Place[] {
  const found = places.filter((place) => place.path.at(-1) !== SHAPE && !differ(now, valueOfPart(partOf(place))));
  if (found.length === 0) return places;
  return found.length === 1 ? found.map((place) => ({ ...place, was })) : found;
}
