import { formatResourceBlock } from "@terrace/addrs";
import type { Repetition } from "@terrace/config";
import type { Range } from "@terrace/diagnostics";
import { analyseBody } from "@terrace/evaluator";
import type { Expression } from "@terrace/parser";
import { formatPath, type Value } from "@terrace/values";
import { bind } from "../program/bindings.ts";
import type { ResourceNode } from "../program/nodes.ts";
import { type Frame, type Instance, keyText } from "../run/frame.ts";
import { InstanceScope } from "../run/scope.ts";
import { keysOf, type LoosePath, partAt, type Source } from "./sources.ts";

/** A written expression that a trace passes through. */
export interface Place {
  readonly kind: "place";
  readonly subject: string;
  readonly expression: Expression;
  readonly path: LoosePath;
  readonly scope: InstanceScope;
  /** What `each` and `count` mean there. */
  readonly repetition?: Repetition | undefined;
}

/** An attribute of one resource instance. */
export interface Attribute {
  readonly kind: "attribute";
  readonly subject: string;
  readonly node: ResourceNode;
  readonly instanceName: string;
  readonly path: LoosePath;
  readonly scope: InstanceScope;
  readonly value: Value | undefined;
}

/** Something outside the configuration: an input variable, a file or the clock. */
export interface Outside {
  readonly kind: "input" | "call";
  readonly subject: string;
  readonly range: Range;
}

export type Origin = Place | Attribute | Outside;

const exactPart = (path: LoosePath): (string | number)[] => {
  const end = path.indexOf(undefined);
  return path.slice(0, end < 0 ? undefined : end).flatMap((key) => key ?? []);
};

export const repetitionPlace = (
  name: string,
  { kind, expression }: Repetition,
  scope: InstanceScope,
  path: LoosePath = [],
): Place => ({
  kind: "place",
  subject: `the ${kind} of ${name}`,
  expression,
  path,
  scope,
});

export function attributeOf(node: ResourceNode, scope: InstanceScope, path: LoosePath): Attribute {
  const { frame, instance } = scope;
  const instanceName = `${frame.prefix}${node.key}${keyText(instance)}`;
  const whole = frame.values.get(node.key);
  const value = whole && partAt(whole, instance.key === undefined ? path : [instance.key, ...path]);
  // Only the attribute's name is shown: keys further in may come from a sensitive map.
  return {
    kind: "attribute",
    subject: `${instanceName}${formatPath(exactPart(path).slice(0, 1))}`,
    node,
    instanceName,
    path,
    scope,
    value,
  };
}

/** The arguments, also those in nested blocks, that set an attribute. */
export function argumentsOf({ node, instanceName, path, scope }: Attribute): Place[] {
  const names = path.filter((key) => typeof key === "string");
  return analyseBody(node.block.body, node.schema?.block)
    .expressions.filter((written) => written.path.every((name, index) => name === (names[index] ?? name)))
    .map(({ expression, path: at }) => ({
      kind: "place",
      subject: `${instanceName}.${at.join(".")}`,
      expression,
      path: at.length === 1 ? path.slice(1) : [],
      scope,
      repetition: node.block.repetition,
    }));
}

function chosen<T>(
  all: readonly T[],
  instanceOf: (one: T) => Instance,
  path: LoosePath,
): { ones: readonly T[]; rest: LoosePath } {
  const first = all[0];
  if (first === undefined || instanceOf(first).key === undefined) return { ones: all, rest: path };
  const [key, ...rest] = path;
  return { ones: key === undefined ? all : all.filter((one) => String(instanceOf(one).key) === String(key)), rest };
}

export function outputsOf(frame: Frame, from: InstanceScope, [name, ...path]: LoosePath): Place[] {
  const scope = new InstanceScope(from.run, frame);
  return [...frame.tree.module.outputs.values()]
    .filter((output) => output.name === (name ?? output.name))
    .map(({ name, expression }) => ({
      kind: "place",
      subject: `${frame.prefix}output.${name}`,
      expression,
      path,
      scope,
    }));
}

function variableOrigin(name: string, { run, frame }: InstanceScope, path: LoosePath): Origin[] {
  const subject = `${frame.prefix}var.${name}`;
  const { call, module } = frame.tree;
  const range = module.variables.get(name)?.range;
  if (!frame.parent) return range ? [{ kind: "input", subject, range }] : [];
  const expression = call?.arguments.get(name)?.expression;
  const scope = new InstanceScope(run, frame.parent, frame.instance);
  return expression ? [{ kind: "place", subject, expression, path, scope, repetition: call?.repetition }] : [];
}

/** What a name in a module instance stands for. `key` is as a frame knows it, such as `local.tags`. */
export function originsOfName(key: string, path: LoosePath, from: InstanceScope): Origin[] {
  const { run, frame } = from;
  const { module, children } = frame.tree;
  const scope = new InstanceScope(run, frame);
  const [kind, name = ""] = key.split(".");
  const subject = `${frame.prefix}${key}`;
  if (kind === "var") return variableOrigin(name, from, path);
  if (kind === "local") {
    const expression = module.locals.get(name)?.expression;
    return expression ? [{ kind: "place", subject, expression, path, scope }] : [];
  }
  if (kind === "module") {
    const [call, repetition] = [frame.calls.get(name), children.get(name)?.call?.repetition];
    if (repetition && call?.expansion.kind === "unknown") return [repetitionPlace(subject, repetition, scope)];
    const { ones, rest } = chosen([...(call?.frames.values() ?? [])], (child) => child.instance, path);
    return ones.flatMap((child) => outputsOf(child, from, rest));
  }
  const block = module.resources.get(key);
  const node = block && run.program.resources.get(formatResourceBlock(frame.tree.path, block));
  const expansion = frame.expansions.get(key);
  if (!node || !expansion) return [];
  if (block.repetition && expansion.kind === "unknown") return [repetitionPlace(subject, block.repetition, scope)];
  const { ones, rest } = chosen(expansion.instances, (instance) => instance, path);
  return ones.map((instance) => attributeOf(node, new InstanceScope(run, frame, instance), rest));
}

/** Where one source of a place's value is defined. */
export function originsOf({ node, path: inner }: Source, { scope, repetition }: Place): Origin[] {
  if (node.kind === "call") return [{ kind: "call", subject: `${node.name}()`, range: node }];
  const binding = bind(node);
  if ("severity" in binding) return [];
  const path = [...keysOf(node.steps.slice(binding.reference.used), scope), ...inner];
  if (binding.key !== "each.value") return originsOfName(binding.key, path, scope);
  const outer = new InstanceScope(scope.run, scope.frame);
  return repetition
    ? [{ ...repetitionPlace("", repetition, outer, [scope.instance.key, ...path]), subject: "each.value" }]
    : [];
}
