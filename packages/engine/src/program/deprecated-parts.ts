/**
 * Where a value has deprecated parts, told from the syntax alone.
 *
 * A module's value has one for each deprecated output, and a resource's for each deprecated attribute. Such a value may be
 * handed around freely: only reading the part warns, or storing the whole. So `local.app = module.app` is silent, and
 * `local.app.legacy` is not. `partsOf` follows a value through the expressions that pass it on unchanged, and loses track
 * of it in any other, which costs a warning and never gives a wrong result.
 *
 * A third mark on values would be exact. It was rejected because every test for "has a mark" guards a secret, and would
 * have to learn of a mark that is none.
 */
import type { Module } from "@terrace/config";
import {
  type CallExpression,
  childrenOf,
  type Expression,
  type ReferenceExpression,
  type Step,
  staticKey,
} from "@terrace/parser";
import type { BlockSchema } from "@terrace/schema";

/** What is deprecated in a value. Where nothing is, there is `undefined` instead. */
export interface Parts {
  /** The advice, if the value itself is deprecated. */
  readonly advice?: string | undefined;
  /** By attribute or key. */
  readonly members?: ReadonlyMap<string | number, Parts> | undefined;
  /** Of each element, in a collection. */
  readonly element?: Parts | undefined;
}

export const collectionOf = (element: Parts | undefined): Parts | undefined => element && { element };

function withMembers(entries: Iterable<readonly [string | number | undefined, Parts | undefined]>): Parts | undefined {
  const members = new Map<string | number, Parts>();
  for (const [key, parts] of entries) if (key !== undefined && parts) members.set(key, parts);
  return members.size > 0 ? { members } : undefined;
}

export const partsOfModule = ({ outputs }: Module): Parts | undefined =>
  withMembers(
    Array.from(outputs, ([name, { deprecated }]) => [
      name,
      deprecated === undefined ? undefined : { advice: deprecated },
    ]),
  );

const partsBySchema = new WeakMap<BlockSchema, Parts | undefined>();

const byProvider = (name: string, message: string | undefined): Parts => ({
  advice: `The provider has deprecated "${name}". ${message ?? "Its documentation says what replaces it."}`,
});

/** `name` is the type of the resource or of the nested block. */
export function partsOfBlock(name: string, block: BlockSchema): Parts | undefined {
  if (block.deprecated) return byProvider(name, block.deprecationMessage);
  if (partsBySchema.has(block)) return partsBySchema.get(block);
  const parts = withMembers([
    ...Array.from(block.attributes, ([key, { deprecated, deprecationMessage }]) => {
      return [key, deprecated ? byProvider(key, deprecationMessage) : undefined] as const;
    }),
    ...Array.from(block.blocks, ([key, { nesting, block: inner }]) => {
      const one = partsOfBlock(key, inner);
      return [key, nesting === "single" || nesting === "group" || inner.deprecated ? one : collectionOf(one)] as const;
    }),
  ]);
  partsBySchema.set(block, parts);
  return parts;
}

/** The advice on the first deprecated part, at any depth. */
export function adviceInside({ advice, members, element }: Parts): string | undefined {
  const inner = element ?? members?.values().next().value;
  return advice ?? (inner && adviceInside(inner));
}

/** The surroundings of an expression. */
export interface Names {
  /** The parts of a reference's subject, and how many steps name that. */
  resolve(node: ReferenceExpression): { readonly parts: Parts | undefined; readonly used: number };
  warn(advice: string, place: Expression): void;
}

const GIVES_AN_ELEMENT = new Set(["element", "one"]);
const GIVES_THE_SAME = new Set(
  "coalesce coalescelist concat distinct merge nonsensitive reverse sensitive slice tolist tomap toset try values zipmap".split(
    " ",
  ),
);
const READS_THE_WHOLE = new Set(["jsonencode", "yamlencode"]);

const keyOf = (node: Expression | undefined): string | undefined =>
  (node?.kind === "literal" || node?.kind === "jsonString") && typeof node.value === "string" ? node.value : undefined;

/** Warns of each deprecated part that an expression reads, and gives those that are still in its result. */
export function partsOf(node: Expression, names: Names): Parts | undefined {
  const of = (inner: Expression) => partsOf(inner, names);
  switch (node.kind) {
    case "reference": {
      childrenOf(node).forEach(of);
      const { parts, used } = names.resolve(node);
      return follow(parts, node.steps.slice(used), node, names);
    }
    case "traversal":
      return follow(childrenOf(node).map(of)[0], node.steps, node, names);
    case "parentheses":
    case "interpolation":
    case "jsonString":
      return childrenOf(node).map(of)[0];
    case "tuple":
      return collectionOf(node.items.map(of).find(Boolean));
    case "object":
      for (const { key } of node.items) of(key);
      return withMembers(node.items.map(({ key, value }) => [keyOf(key), of(value)]));
    case "for":
    case "templateFor": {
      const element = of(node.collection)?.element;
      const resolve: Names["resolve"] = (inner) => {
        if (inner.name === node.valueName) return { parts: element, used: 0 };
        return inner.name === node.keyName ? { parts: undefined, used: 0 } : names.resolve(inner);
      };
      const body = childrenOf(node).slice(1);
      const found = body.map((inner) => partsOf(inner, { ...names, resolve }));
      return node.kind === "for" ? collectionOf(found[body.indexOf(node.value)]) : undefined;
    }
    case "call":
      return partsOfCall(node, node.args.map(of), names);
    default:
      return partsOfOperation(node, names);
  }
}

/** Of these, only a conditional passes a value on. Chains of them and of operators can be too long to recurse on. */
function partsOfOperation(first: Expression, names: Names): Parts | undefined {
  let result: Parts | undefined;
  const pending = [first];
  for (const node of pending) {
    for (const child of childrenOf(node)) {
      if (child.kind === node.kind) pending.push(child);
      else result = partsOf(child, names) ?? result;
    }
  }
  return first.kind === "conditional" ? result : undefined;
}

function partsOfCall(node: CallExpression, args: readonly (Parts | undefined)[], names: Names): Parts | undefined {
  const name = node.name.replace(/^core::/, "");
  const [first] = args;
  if (GIVES_THE_SAME.has(name)) return node.expandsLast ? args.at(-1)?.element : args.find(Boolean);
  if (GIVES_AN_ELEMENT.has(name)) return first?.element;
  if (name === "lookup") return follow(first && partAt(first, keyOf(node.args[1])), [], node, names);
  if (name === "flatten") {
    let element = first;
    while (element?.element) element = element.element;
    return collectionOf(element);
  }
  const advice = first && READS_THE_WHOLE.has(name) ? adviceInside(first) : undefined;
  if (advice !== undefined) names.warn(advice, node);
  return undefined;
}

const partAt = ({ members, element }: Parts, key: string | number | undefined): Parts | undefined =>
  element ?? (key === undefined ? undefined : members?.get(key));

/** Takes steps into a value. A part warns where it is read, and not again wherever its value goes. */
function follow(start: Parts | undefined, steps: readonly Step[], place: Expression, names: Names): Parts | undefined {
  let parts = start;
  let splatted = false;
  for (const step of steps) {
    if (!parts || parts.advice !== undefined) break;
    splatted ||= step.kind === "splat";
    parts = step.kind === "splat" ? (parts.element ?? parts) : partAt(parts, staticKey(step));
  }
  if (parts?.advice === undefined) return splatted ? collectionOf(parts) : parts;
  names.warn(parts.advice, place);
  return undefined;
}
