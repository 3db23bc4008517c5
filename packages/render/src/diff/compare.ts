import type { AttributeSchema, BlockSchema, Nesting } from "@terrace/schema";
import {
  compareStrings,
  deepMarks,
  EPHEMERAL,
  identical,
  isMapping,
  isSequence,
  isWhollyKnown,
  mark,
  markedPaths,
  Numbers,
  quoteAsGo,
  SENSITIVE,
  sortKey,
  type Value,
  valueAt,
} from "@terrace/values";
import { align, type Pair, pairEdits } from "./align.ts";
import type { Change, Diff, Forcing, Member } from "./diff.ts";
import { pairChangedMembers } from "./sets.ts";
import { diffLines, jsonIn, withContext } from "./strings.ts";

/** Undefined where there is no such attribute, key or element. */
export type Side = Value | undefined;

/** What is known of the place being compared. */
export interface Place {
  readonly forcing?: Forcing | undefined;
  /** The schema of the object here, or of the objects in the collection here. */
  readonly objects?:
    | { readonly attributes: BlockSchema["attributes"]; readonly blocks?: BlockSchema["blocks"] }
    | undefined;
  readonly nesting?: Nesting | undefined;
  /** Shows what is unchanged too. */
  readonly whole?: boolean | undefined;
}

const UNKNOWN = "(known after apply)";
/** Shown even when unchanged, as they tell which object this is. */
const LANDMARKS = ["id", "name", "tags"];

const isSecret = (side: Side): boolean => side !== undefined && (side.marks & (SENSITIVE | EPHEMERAL)) !== 0;
export const present = (side: Side): Side => (side?.kind === "null" ? undefined : side);

export function changeOf(before: Side, after: Side): Change {
  if (!before || !after) return after ? "create" : before ? "delete" : "none";
  if (!isWhollyKnown(after) || !identical(before, after)) return "update";
  if (before === after || (deepMarks(before) | deepMarks(after)) === 0) return "none";
  return JSON.stringify(markedPaths(before, SENSITIVE)) === JSON.stringify(markedPaths(after, SENSITIVE))
    ? "none"
    : "update";
}

/** Compares two values, at least one of which is there. A part that is sensitive on either side is hidden on both. */
export function compare(before: Side, after: Side, place: Place): Diff {
  const change = changeOf(before, after);
  const diff = compareContent(before, after, change, place);
  const opaque = diff.kind !== "group" || diff.members.every((member) => member.kind === "line");
  return place.forcing && (place.forcing.here || opaque) ? { ...diff, forces: true } : diff;
}

function compareContent(before: Side, after: Side, change: Change, place: Place): Diff {
  if (isSecret(before) || isSecret(after)) {
    const turned = before && after && isSecret(before) !== isSecret(after);
    const note = turned ? (isSecret(after) ? "becomes sensitive" : "will no longer be sensitive") : undefined;
    return { kind: "text", change, text: "(sensitive value)", note };
  }
  const [old, next] = [(before ?? after) as Value, (after ?? before) as Value];
  if (change === "update" && next.kind === "unknown") {
    return { ...compareContent(old, undefined, "delete", { ...place, forcing: undefined }), change, becomes: UNKNOWN };
  }
  if (isMapping(old) && isMapping(next)) return compareMappings(before, after, change, place);
  if (isSequence(old) && isSequence(next)) return compareSequences(before, after, change, place);
  const strings =
    old.kind === "string" && next.kind === "string" && compareStringValues(old.value, next.value, change, place);
  if (strings) return strings;
  if (change !== "update") return { kind: "text", change, text: scalarText(next) };
  const [from, to] = [compare(old, undefined, {}), compare(undefined, next, {})];
  const retyped = from.kind === "text" && to.kind === "text" && from.text === to.text;
  return { kind: "swap", change, from, to, note: retyped ? "its type changes" : undefined };
}

function scalarText(value: Value): string {
  if (value.kind === "string") return quoteAsGo(value.value);
  if (value.kind === "number") return Numbers.format(value.value);
  return value.kind === "bool" ? String(value.value) : value.kind === "null" ? "null" : UNKNOWN;
}

/** JSON and text of several lines get a diff inside them. */
function compareStringValues(old: string, next: string, change: Change, { whole }: Place): Diff | undefined {
  const sides = <T>(one: T, other: T) =>
    [change === "create" ? undefined : one, change === "delete" ? undefined : other] as const;
  const oldJson = jsonIn(old);
  const nextJson = oldJson && (old === next ? oldJson : jsonIn(next));
  const inner = nextJson && compare(...sides(oldJson, nextJson), { whole });
  if (inner?.kind === "group") {
    const note = inner.change === change ? undefined : "only the layout changes";
    return { ...inner, change, open: `jsonencode(${inner.open}`, close: `${inner.close})`, note };
  }
  return old.includes("\n") || next.includes("\n") ? diffLines(...sides(old, next), change) : undefined;
}

const childOf = (side: Side, step: string | number): Side => side && valueAt(side, [step]);
const keysOf = (side: Side): Iterable<string> => (side && isMapping(side) ? side.entries.keys() : []);
const itemsOf = (side: Side): readonly Value[] => (side && isSequence(side) ? side.items : []);

const allKeys = (before: Side, after: Side): string[] =>
  before && after
    ? [...new Set([...keysOf(before), ...keysOf(after)])].sort(compareStrings)
    : [...keysOf(before ?? after)];

const inside = (place: Place, step: string | number): Place => ({
  forcing: place.forcing?.inside.get(step),
  objects: place.objects,
  whole: place.whole,
});

const hidden = (count: number, noun: string): Member[] => (count > 0 ? [{ kind: "hidden", count, noun }] : []);

function compareMappings(before: Side, after: Side, change: Change, place: Place): Diff {
  const isMap = (after ?? before)?.kind === "map";
  const schema = isMap ? undefined : place.objects;
  const fields: Member[] = [];
  const blocks: Member[] = [];
  let [sameFields, sameBlocks] = [0, 0];
  for (const name of allKeys(before, after)) {
    let [old, next] = [childOf(before, name), childOf(after, name)];
    let inner = inside(place, name);
    const nested = schema?.blocks?.get(name);
    if (nested) {
      for (const block of compareBlocks(name, old, next, {
        ...inner,
        objects: nested.block,
        nesting: nested.nesting,
      })) {
        if (block.diff.change === "none" && !place.whole) sameBlocks++;
        else blocks.push(block);
      }
      continue;
    }
    if (schema) {
      const attribute = schema.attributes.get(name);
      [old, next] = [attributeValue(old, attribute), attributeValue(next, attribute)];
      inner = { ...inner, objects: attribute?.nested };
      // Providers built on the old SDK store an empty string for an argument that was never set.
      if (!next && (!old || (old.kind === "string" && old.value === "" && change === "delete"))) continue;
    }
    const same = changeOf(old, next) === "none";
    if (same && !place.whole && !inner.forcing && !LANDMARKS.includes(name)) {
      sameFields++;
      continue;
    }
    const diff = compare(old, next, same ? { ...inner, whole: true } : inner);
    const label = isMap || !/^[A-Za-z_][\w-]*$/.test(name) ? quoteAsGo(name) : name;
    const emptied = diff.change === "delete" && (schema || change === "update");
    fields.push({ kind: "field", name: label, diff: emptied ? { ...diff, becomes: "null" } : diff });
  }
  const members = [
    ...fields,
    ...hidden(sameFields, isMap ? "element" : "attribute"),
    ...blocks,
    ...hidden(sameBlocks, "block"),
  ];
  return { kind: "group", change, open: "{", close: "}", members };
}

/** An attribute that is null is not set. */
function attributeValue(side: Side, attribute: AttributeSchema | undefined): Side {
  const value = present(side);
  return value && attribute?.sensitive ? mark(value, SENSITIVE) : value;
}

type BlockMember = Extract<Member, { name: string }>;

/** The nested blocks of one type. */
function compareBlocks(name: string, beforeAll: Side, afterAll: Side, place: Place): BlockMember[] {
  const [before, after] = [present(beforeAll), present(afterAll)];
  const block = (old: Side, next: Side, at: Place, label = ""): BlockMember => ({
    kind: "block",
    name: name + label,
    diff: compare(old, next, at),
  });
  const sample = after ?? before;
  if (!sample || (isSequence(sample) && itemsOf(before).length + sample.items.length === 0)) return [];
  if (isSecret(before) || isSecret(after)) return [block(before, after, place)];
  if (sample.kind === "unknown") {
    return [
      ...compareBlocks(name, before, undefined, { ...place, forcing: undefined }),
      block(undefined, sample, place),
    ];
  }
  // With no line for the list as a whole, each changed block in it takes the blame.
  const blamed = (member: BlockMember): BlockMember =>
    place.forcing?.here && member.diff.change !== "none"
      ? { ...member, diff: { ...member.diff, forces: true } }
      : member;
  if (isSequence(sample)) {
    const [old, next] = [itemsOf(before), itemsOf(after)];
    const pairs: readonly Pair[] =
      sample.kind === "set"
        ? pairSets(old, next, true)
        : Array.from({ length: Math.max(old.length, next.length) }, (_, at) => [at, at]);
    return pairs.map(([i = -1, j = -1]) => blamed(block(old[i], next[j], inside(place, j < 0 ? i : j))));
  }
  if (place.nesting !== "map") return [block(before, after, place)];
  return allKeys(before, after).map((key) =>
    blamed(block(childOf(before, key), childOf(after, key), inside(place, key), ` ${quoteAsGo(key)}`)),
  );
}

function pairSets(old: readonly Value[], next: readonly Value[], ofObjects: boolean): readonly Pair[] {
  const pairs = alignValues(old, next);
  return ofObjects ? pairChangedMembers(pairs, old, next) : pairs;
}

function alignValues(old: readonly Value[], next: readonly Value[]): Pair[] {
  if (old.length === 0) return next.map((_, at) => [undefined, at]);
  if (next.length === 0) return old.map((_, at) => [at, undefined]);
  return align(old.map(sortKey), next.map(sortKey));
}

function compareSequences(before: Side, after: Side, change: Change, place: Place): Diff {
  const [old, next] = [itemsOf(before), itemsOf(after)];
  const isSet = (after ?? before)?.kind === "set";
  // A secret must not show through its twin on the other side, which is not marked yet or not any more.
  const belong = (i: number, j: number): boolean =>
    old.length === next.length ||
    [old[i], next[j]].every((item) => item && isMapping(item)) ||
    isSecret(old[i]) ||
    isSecret(next[j]);
  const pairs = isSet ? pairSets(old, next, Boolean(place.objects)) : pairEdits(alignValues(old, next), belong);
  const items = pairs.map(
    ([i = -1, j = -1]): Member => ({ kind: "item", diff: compare(old[i], next[j], inside(place, j < 0 ? i : j)) }),
  );
  const members = change === "update" && !place.whole ? withContext(items, isSet ? 0 : 1, "element") : items;
  const retyped = change === "update" && items.every((item) => item.kind === "item" && item.diff.change === "none");
  return { kind: "group", change, open: "[", close: "]", members, note: retyped ? "its type changes" : undefined };
}
