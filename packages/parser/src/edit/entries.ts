// Finds the place that a path names inside an argument, as that is written. Nothing is evaluated.
import { type Range, span } from "@terrace/diagnostics";
import type { CallExpression, Expression, NativeBody, ObjectExpression, TupleExpression } from "../syntax.ts";
import { childrenOf } from "../walk.ts";

/** What has arguments, keys or items. */
export type Holder = NativeBody | ObjectExpression | TupleExpression;

/** An argument, a key with its value, or an item. */
export interface Entry {
  readonly holder: Holder;
  /** Undefined for a key that is computed. */
  readonly name: string | undefined;
  readonly range: Range;
  readonly value: Expression;
}

const CONVERSIONS = ["tolist", "toset", "tomap"];

export const isCallOf = (node: NativeBody | Expression, name: string): node is CallExpression =>
  node.kind === "call" && node.name.replace(/^core::/, "") === name && !node.expandsLast;

/** What is inside parentheses, and calls that only change a collection's type. */
export function unwrapped<Node extends NativeBody | Expression>(node: Node): Node | Expression {
  if (node.kind === "parentheses") return unwrapped(node.inner);
  const inner = node.kind === "call" && CONVERSIONS.some((name) => isCallOf(node, name)) && node.args[0];
  return inner ? unwrapped(inner) : node;
}

function nameOf(key: Expression): string | undefined {
  if (key.kind === "parentheses") return nameOf(key.inner);
  return key.kind === "literal" ? String(key.value) : key.kind === "number" ? key.text : undefined;
}

export function entriesOf(holder: Holder): Entry[] {
  if (holder.kind === "native")
    return holder.attributes.map((range) => ({ holder, name: range.name, range, value: range.expression }));
  if (holder.kind === "tuple") return holder.items.map((value, at) => ({ holder, name: `${at}`, range: value, value }));
  return holder.items.map(({ key, value }) => ({ holder, name: nameOf(key), range: span(key, value), value }));
}

const isHolder = (node: NativeBody | Expression): node is Holder =>
  node.kind === "native" || node.kind === "object" || node.kind === "tuple";

/** The value itself, or for `merge` all that it joins. */
function partsOf(given: NativeBody | Expression): (NativeBody | Expression)[] {
  const node = unwrapped(given);
  return isCallOf(node, "merge") ? node.args.flatMap(partsOf) : [node];
}

/** The written collections that make up a value, in order. */
export const holdersIn = (node: NativeBody | Expression): Holder[] => partsOf(node).filter(isHolder);

/** Every entry of that name. An object may have a key twice, as may two arguments of `merge`, and the last counts. */
export const entriesNamed = (node: NativeBody | Expression, step: string | number): Entry[] =>
  holdersIn(node)
    .flatMap(entriesOf)
    .filter(({ name }) => name === String(step));

const SCALARS = ["literal", "number", "template", "binary", "unary"];

/**
 * A part of a value that may give it this key or index, where no edit can reach: the whole value if it is computed, or
 * an argument of `merge` that writes the key inside a conditional or a call.
 */
export function beyondReach(given: NativeBody | Expression, step: string | number): Range | undefined {
  const node = unwrapped(given);
  if (isHolder(node) || SCALARS.includes(node.kind)) return undefined;
  if (!isCallOf(node, "merge")) return node;
  return partsOf(node).find((part) => !isHolder(part) && writesKey(part, String(step)));
}

function writesKey(root: Expression, key: string): boolean {
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.kind === "object" && node.items.some((item) => nameOf(item.key) === key)) return true;
    for (const child of childrenOf(node)) pending.push(child);
  }
  return false;
}
