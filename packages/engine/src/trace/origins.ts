// What a name stands for: a written expression, an attribute of an instance, an input, or the keys of a block.
import { formatResourceBlock, type ResourceInstance } from "@terrace/addrs";
import { blockOf } from "@terrace/addrs/internal";
import type { Repetition, Variable } from "@terrace/config";
import type { Range } from "@terrace/diagnostics";
import { layoutOf } from "@terrace/evaluator/internal";
import type { Body, Expression } from "@terrace/parser";
import type { BlockSchema } from "@terrace/schema";
import { formatPath, isSequence, type Value } from "@terrace/values";
import type { ResourceNode } from "../program/nodes.ts";
import { type Expansion, type Frame, type Instance, keyText } from "../run/frame.ts";
import type { Run } from "../run/run.ts";
import { InstanceScope } from "../run/scope.ts";
import { type Part, type Query, valueOfPart } from "./parts.ts";
import { childAt, isKey, partAt, SHAPE } from "./paths.ts";
import { type Owner, Viewpoint } from "./viewpoint.ts";

/** A written expression that a trace passes through. */
export interface Place extends Query {
  readonly kind: "place";
  readonly subject: string;
  readonly expression: Expression;
  readonly view: Viewpoint;
}

/** An attribute of one resource instance, or with an empty path all of them. */
export interface Attribute extends Query {
  readonly kind: "attribute";
  readonly subject: string;
  readonly node: ResourceNode;
  readonly instanceName: string;
  readonly view: Viewpoint;
  /** Of the whole instance. */
  readonly value: Value | undefined;
}

/** A variable of the root module, or one that its module's call leaves to a default, wholly or in part. */
export interface Input extends Query {
  readonly kind: "input";
  readonly subject: string;
  readonly variable: Variable;
  readonly frame: Frame;
}

/** Which instances a resource or a module call has, in one instance of the module around it. */
export interface Keys {
  readonly kind: "keys";
  readonly subject: string;
  readonly address: string;
  readonly place: Place;
  readonly repetition: Repetition;
  readonly expansion: Expansion | undefined;
  /** It is a managed resource, so a state has each of its instances. */
  readonly isStored: boolean;
}

/** A module whose files are not there. */
export interface Missing {
  readonly kind: "missing";
  readonly subject: string;
  readonly range: Range;
}

export type Origin = Place | Attribute | Input | Keys | Missing;

export const placeAt = (
  subject: string,
  expression: Expression,
  view: Viewpoint,
  query: Query = { path: [] },
): Place => ({
  kind: "place",
  subject,
  expression,
  view,
  path: query.path,
  was: query.was,
  aligned: query.aligned,
});

export const partOf = (place: Place): Part => ({ ...place, within: place, through: [] });

/** What is left to ask after the path's first step. */
const onward = ({ path, was, aligned }: Query): Query => ({
  path: path[0] === SHAPE ? path : path.slice(1),
  was: isKey(path[0]) ? was : undefined,
  aligned,
});

/** The same instance, with another query. Only an attribute's name is shown: keys further in may come from a secret. */
export function attributeAt(attribute: Omit<Attribute, "subject" | "path">, { path, was, aligned }: Query): Attribute {
  const subject = `${attribute.instanceName}${formatPath(path.slice(0, 1).filter(isKey))}`;
  return { ...attribute, subject, path, was, aligned };
}

function* placesIn(
  body: Body,
  schema: BlockSchema | undefined,
  view: Viewpoint,
  holder: string,
  query: Query,
): Generator<Place> {
  const [name] = query.path;
  if (name === SHAPE) return;
  const inner = onward(query);
  const { attributes, groups } = layoutOf(body, schema);
  for (const [key, { expression }] of attributes)
    if (key === (name ?? key)) yield placeAt(`${holder}.${key}`, expression, view, inner);
  for (const [type, group] of groups) {
    if (type !== (name ?? type)) continue;
    const [subject, nesting] = [`${holder}.${type}`, group.nested?.nesting ?? "list"];
    const isSingle = nesting === "single" || nesting === "group";
    const [step] = inner.path;
    const blocks = view.blocksOf(group);
    const generators = group.sources.flatMap(({ generator }) => generator ?? []);
    const isOpen = generators.some(({ forEach }) => !view.canList(forEach));
    const isResized =
      inner.path.length === 0 && inner.was && isSequence(inner.was) && inner.was.items.length !== blocks.length;
    const onlyNumber = isOpen || isResized || (step === SHAPE && nesting !== "set");
    const one = nesting === "list" && isKey(step) ? blocks[Number(step)] : undefined;
    if (onlyNumber || inner.path.length === 0 || (!one && !inner.aligned && !(isSingle && blocks.length > 0)))
      for (const { forEach } of generators) yield placeAt(`${subject}.for_each`, forEach, view, { path: [SHAPE] });
    if (onlyNumber) continue;
    const asked = isSingle ? inner : one ? onward(inner) : { path: inner.path.slice(1) };
    for (const block of one ? [one] : blocks)
      yield* placesIn(block.source.body, group.nested?.block, block.view, subject, asked);
  }
}

/** The arguments, also those in nested blocks, that set an attribute. */
export const argumentsOf = (attribute: Attribute): Place[] => {
  const { node, view, instanceName } = attribute;
  return [...placesIn(node.block.body, node.schema?.block, view, instanceName, attribute)];
};

const instancesByKey = new WeakMap<Expansion, ReadonlyMap<string, Instance>>();

function instanceAt(expansion: Expansion, key: string | number): Instance | undefined {
  const byKey = instancesByKey.get(expansion) ?? new Map(expansion.instances.map((one) => [String(one.key), one]));
  instancesByKey.set(expansion, byKey);
  return byKey.get(String(key));
}

/** Looks names up in a finished walk. It keeps one viewpoint for each instance, so that nothing is evaluated twice. */
export class Origins {
  readonly run: Run;
  readonly #views = new Map<string, Viewpoint>();

  constructor(run: Run) {
    this.run = run;
  }

  viewOf(frame: Frame, instance?: Instance, owner?: Owner): Viewpoint {
    const key = owner?.address ?? frame.prefix;
    const view = this.#views.get(key) ?? new Viewpoint(new InstanceScope(this.run, frame, instance), owner);
    this.#views.set(key, view);
    return view;
  }

  attribute(node: ResourceNode, frame: Frame, instance: Instance, query: Query = { path: [] }): Attribute {
    const instanceName = `${frame.prefix}${node.key}${keyText(instance)}`;
    const whole = frame.values.get(node.key);
    const value = whole && instance.key !== undefined ? childAt(whole, instance.key) : whole;
    const view = this.viewOf(frame, instance, { address: instanceName, repetition: node.block.repetition });
    return attributeAt({ kind: "attribute", node, instanceName, view, value }, query);
  }

  /** Nothing if the configuration does not have the instance. */
  instance(address: ResourceInstance): Attribute | undefined {
    const [frame, node] = [this.run.frameAt(address.module), this.run.program.resources.get(blockOf(address))];
    const expansion = node && frame?.expansions.get(node.key);
    const instance =
      expansion && (address.key === undefined ? expansion.instances[0] : instanceAt(expansion, address.key));
    return node && frame && instance && instance.key === address.key
      ? this.attribute(node, frame, instance)
      : undefined;
  }

  nodeOf({ tree }: Frame, key: string): ResourceNode | undefined {
    const block = tree.module.resources.get(key);
    return block && this.run.program.resources.get(formatResourceBlock(tree.path, block));
  }

  /** For a resource or module call that has a `count`, `for_each` or `enabled`. */
  keys(frame: Frame, key: string): Keys | undefined {
    const call = key.startsWith("module.") ? key.slice("module.".length) : undefined;
    const { calls, resources } = frame.tree.module;
    const repetition = (call === undefined ? resources.get(key) : calls.get(call))?.repetition;
    if (!repetition) return undefined;
    const expansion = call === undefined ? frame.expansions.get(key) : frame.calls.get(call)?.expansion;
    const address = `${frame.prefix}${key}`;
    const subject = `the ${repetition.kind} of ${address}`;
    const place = placeAt(subject, repetition.expression, this.viewOf(frame), {
      path: repetition.kind === "for_each" ? [SHAPE] : [],
    });
    return {
      kind: "keys",
      subject,
      address,
      place,
      repetition,
      expansion,
      isStored: resources.get(key)?.mode === "managed",
    };
  }

  outputs(frame: Frame, query: Query): Place[] {
    const [name] = query.path;
    const { outputs } = frame.tree.module;
    const chosen =
      name === SHAPE ? [] : name === undefined ? [...outputs.values()] : [outputs.get(String(name)) ?? []].flat();
    return chosen.map((one) =>
      placeAt(`${frame.prefix}output.${one.name}`, one.expression, this.viewOf(frame), onward(query)),
    );
  }

  /** `key` is as a frame knows it, such as `local.tags`. */
  *named(frame: Frame, key: string, query: Query): Generator<Origin> {
    const { module } = frame.tree;
    const [kind, name = ""] = key.split(".");
    const subject = `${frame.prefix}${key}`;
    const local = kind === "local" ? module.locals.get(name) : undefined;
    if (local) return yield placeAt(subject, local.expression, this.viewOf(frame), query);
    if (kind === "var") return yield* this.#variable(frame, name, query);
    const [call, declared] = kind === "module" ? [frame.calls.get(name), module.calls.get(name)] : [];
    if (declared && !call) return yield { kind: "missing", subject, range: declared.range };
    const expansion = call?.expansion ?? frame.expansions.get(key);
    if (!expansion) return;

    const isKeyed = expansion.kind === "count" || expansion.kind === "for_each";
    const [step] = query.path;
    const one = isKeyed && isKey(step) ? instanceAt(expansion, step) : undefined;
    const keys = one ? undefined : this.keys(frame, key);
    if (keys) yield keys;
    if (expansion.kind === "unknown" || (isKeyed && !one && step !== undefined)) return;
    const [inner, node] = [isKeyed ? onward(query) : query, this.nodeOf(frame, key)];
    for (const instance of one ? [one] : expansion.instances) {
      const child = call?.frames.get(instance.key);
      if (child) yield* this.outputs(child, inner);
      else if (node) yield this.attribute(node, frame, instance, inner);
    }
  }

  *#variable(frame: Frame, name: string, query: Query): Generator<Origin> {
    const { parent, prefix, instance, tree } = frame;
    const [subject, variable] = [`${prefix}var.${name}`, tree.module.variables.get(name)];
    const expression = tree.call?.arguments.get(name)?.expression;
    if (parent && expression) {
      const owner = { address: prefix.slice(0, -1), repetition: tree.call?.repetition };
      const place = placeAt(subject, expression, this.viewOf(parent, instance, owner), query);
      yield place;
      const isNull = (value: Value | undefined): boolean => (value?.kind ?? "null") === "null";
      // A default may fill in what the argument leaves out.
      if (!isNull(valueOfPart(partOf(place))) || isNull(partAt(frame.values.get(`var.${name}`), query.path))) return;
      if (!place.view.valueOf(expression)) return;
    }
    if (variable) yield { path: query.path, was: query.was, kind: "input", subject, variable, frame };
  }
}
