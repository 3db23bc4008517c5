import type { Expression } from "@terrace/parser";
import { Value } from "@terrace/values";
import { differ, isOrdered, type LoosePath, partAt, textOfValue } from "./paths.ts";
import type { Viewpoint } from "./viewpoint.ts";

/** What is asked of a value. */
export interface Query {
  /** The part of it that matters. */
  readonly path: LoosePath;
  /** What that part was at the last apply, where that can be worked out. */
  readonly was?: Value | undefined;
  /** How many of the path's last steps are in collections that kept their length, so that nothing has shifted there. */
  readonly aligned?: number | undefined;
}

/** A query about an expression, or about a piece of one. */
export interface Part extends Query {
  readonly expression: Expression;
  readonly view: Viewpoint;
  /** The named value or argument in which it is written. */
  readonly within: { readonly subject: string; readonly expression: Expression };
  /** The functions that the value passes on the way there, outermost first. */
  readonly through: readonly string[];
  /** A secret decides whether this part is used, so the trace must not tell. */
  readonly isVague?: boolean | undefined;
}

/** A part that another's value comes from. */
export interface Branch {
  readonly part: Part;
  /** It gives nothing now, but may have at the last apply: a later argument of `merge` that lacks the key, for one. */
  readonly isLapsed?: boolean;
  /** For a condition or a key: the parts that it could have chosen instead, if none of them has the earlier value. */
  readonly unlikeOptions?: () => Part | undefined;
}

export const valueOfPart = ({ view, expression, path }: Part): Value | undefined =>
  partAt(view.valueOf(expression), path);

/** A piece whose value, at `path`, is that of the whole. */
export const same = (part: Part, expression: Expression, path = part.path, view = part.view): Part => ({
  ...part,
  expression,
  path,
  view,
});

/** A piece from which the whole is computed, so that its earlier value is not known. */
export const operand = (part: Part, expression: Expression, path: LoosePath = [], view = part.view): Part => ({
  ...part,
  expression,
  path,
  view,
  was: undefined,
  aligned: 0,
});

export const plain = (part: Part): Branch => ({ part });
export const lapsed = (part: Part): Branch => ({ part, isLapsed: true });
export const vague = (part: Part): Branch => ({ part: { ...part, was: undefined, isVague: true } });

/** Whether the first step of the path is known to lead where it did. */
export const isAligned = ({ path, aligned = 0 }: Query): boolean => path.length <= aligned;

/** Whether a list has another length than it had. */
export function isResized(part: Part): boolean {
  const { was, path } = part;
  const now = path.length === 0 && isOrdered(was) ? valueOfPart(part) : undefined;
  return isOrdered(was) && isOrdered(now) && was.items.length !== now.items.length;
}

/** Comparing more options than this would make a lookup in a large map cost its whole size. */
const MOST_OPTIONS = 200;

/** What chooses among some options. `values` are theirs, and `options` asks about them all. */
export function chooser(
  part: Part,
  expression: Expression,
  options: Part,
  values: () => Iterable<Value | undefined>,
): Branch {
  const unlikeOptions = (): Part | undefined => {
    let count = 0;
    for (const value of values())
      if (++count > MOST_OPTIONS || !value || value.kind === "unknown" || !differ(part.was, value)) return undefined;
    return { ...options, was: undefined };
  };
  return part.was ? { part: operand(part, expression), unlikeOptions } : plain(operand(part, expression));
}

/**
 * For a string that is some pieces joined: each piece that alone can account for the earlier string, with what it would have
 * been. If there is none, several have changed, and all are given. A piece without a part is fixed text.
 */
export function joinedFrom(was: Value | undefined, pieces: readonly (Part | string)[]): Branch[] {
  const all = pieces.flatMap((piece) => (typeof piece === "string" ? [] : plain(piece)));
  const texts = pieces.map((piece) => (typeof piece === "string" ? piece : textOfValue(valueOfPart(piece))));
  const old = textOfValue(was);
  if (old === undefined || texts.includes(undefined)) return all;
  const now = texts.join("");
  const fits = spliced(
    old,
    now,
    texts.map((text) => text?.length ?? 0),
    (a, b) => old[a] === now[b],
  );
  const found = fits.flatMap(({ index, start, end }) => {
    const piece = pieces[index];
    return typeof piece === "object" ? plain({ ...piece, was: Value.string(old.slice(start, end)) }) : [];
  });
  return fits.length > 0 ? found : all;
}

/** As `joinedFrom`, for lists that are concatenated. */
export function concatenatedFrom(was: Value | undefined, lists: readonly Part[]): Branch[] {
  const values = lists.map(valueOfPart);
  if (!isOrdered(was) || !values.every(isOrdered)) return lists.map(plain);
  const [old, now] = [was.items, values.flatMap(({ items }) => items)];
  const fits = spliced(
    old,
    now,
    values.map(({ items }) => items.length),
    (a, b) => !differ(old[a], now[b]),
  );
  if (fits.length === 0) return lists.map(plain);
  return fits.map(({ index, start, end }) =>
    plain({ ...(lists[index] as Part), was: Value.tuple(old.slice(start, end)) }),
  );
}

/** The pieces of `now` that cover all that it does not share with `old` at either end, each with its span in `old`. */
function spliced(
  old: { readonly length: number },
  now: { readonly length: number },
  lengths: readonly number[],
  match: (inOld: number, inNow: number) => boolean,
): { index: number; start: number; end: number }[] {
  const most = Math.min(old.length, now.length);
  let [head, tail, start] = [0, 0, 0];
  while (head < most && match(head, head)) head++;
  while (tail < most && match(old.length - 1 - tail, now.length - 1 - tail)) tail++;
  return lengths.flatMap((length, index) => {
    const [before, after] = [start, now.length - start - length];
    start += length;
    return before <= head && after <= tail && before + after <= old.length
      ? { index, start: before, end: old.length - after }
      : [];
  });
}

/** Makes a function of an expression in a viewpoint do its work once, however many members are asked about. */
export function oncePerView<Node extends Expression, Result>(
  compute: (node: Node, view: Viewpoint) => Result,
): (node: Node, view: Viewpoint) => Result {
  const results = new WeakMap<Viewpoint, Map<Node, Result>>();
  return (node, view) => {
    const known = results.get(view) ?? new Map<Node, Result>();
    results.set(view, known);
    if (!known.has(node)) known.set(node, compute(node, view));
    return known.get(node) as Result;
  };
}
