// What stands at an offset of a file, and in which instances it is evaluated.
import { formatResource } from "@terrace/addrs";
import { modulesOf, type Repetition } from "@terrace/config";
import type { Range } from "@terrace/diagnostics";
import { layoutOf } from "@terrace/evaluator/internal";
import { type Attribute, type Block, type Body, childrenOf, type Expression } from "@terrace/parser";
import { bind } from "../program/bindings.ts";
import { type Frame, type Instance, keyText, SINGLE } from "../run/frame.ts";
import type { Run } from "../run/run.ts";
import { InstanceScope } from "../run/scope.ts";
import { Viewpoint } from "../trace/viewpoint.ts";

/** Loops inside loops multiply, and nobody reads more than this of one instance. */
const MOST_ROUNDS = 1000;

export const covers = ({ start, end }: Range, offset: number): boolean => start <= offset && offset <= end;

/** A top-level block in one instance of its module. */
export interface Enclosing {
  readonly block: Block;
  readonly frame: Frame;
  /** As the frame knows it, such as `aws_vpc.main`. */
  readonly key: string;
  readonly repetition: Repetition | undefined;
  readonly instances: readonly Instance[];
}

const UNKNOWN_INSTANCE: Instance = { key: undefined, placeholder: true };

function enclosing(block: Block, frame: Frame, offset: number): Enclosing {
  const { type, labels, body } = block;
  const [first = "", second = ""] = labels;
  const { resources, calls } = frame.tree.module;
  if (type === "resource" || type === "data" || type === "ephemeral") {
    const key = formatResource({ mode: type === "resource" ? "managed" : type, type: first, name: second });
    const instances = frame.expansions.get(key)?.instances ?? [];
    return { block, frame, key, repetition: resources.get(key)?.repetition, instances };
  }
  if (type === "module") {
    const repetition = calls.get(first)?.repetition;
    const instances = frame.calls.get(first)?.expansion.instances ?? [repetition ? UNKNOWN_INSTANCE : SINGLE];
    return { block, frame, key: `module.${first}`, repetition, instances };
  }
  const local = type === "locals" ? attributeAt(body, offset) : undefined;
  const key = local ? `local.${local.name}` : [type === "variable" ? "var" : type, ...labels].join(".");
  return { block, frame, key, repetition: undefined, instances: [SINGLE] };
}

/** The block at a place, once for each instance of each module that has the file. Settings have no values to show. */
export function blocksAt(run: Run, file: string, offset: number): Enclosing[] {
  const isHere = (block: Block): boolean =>
    block.file.name === file && (covers(block, offset) || covers(block.header, offset));
  return modulesOf(run.program.tree).flatMap((tree) => {
    const block = tree.module.blocks?.findLast(isHere);
    if (!block || block.type === "terraform") return [];
    return run.framesOf(tree).map((frame) => enclosing(block, frame, offset));
  });
}

const attributeAt = (body: Body, offset: number): Attribute | undefined =>
  [...layoutOf(body, undefined).attributes.values()].find((attribute) => covers(attribute, offset));

/** The name of the argument, or the type of the nested block, at an offset. */
export const nameAt = (body: Body, offset: number): string | undefined =>
  attributeAt(body, offset)?.name ??
  [...layoutOf(body, undefined).groups].find(([, { sources }]) =>
    sources.some(({ block }) => covers(block, offset)),
  )?.[0];

/** A viewpoint for each instance of a block. With `orAny`, an unknown instance stands in if there is none. */
export function instanceViews(
  run: Run,
  { frame, key, repetition, instances }: Enclosing,
  offset: number,
  orAny: boolean,
): Viewpoint[] {
  const isOutside = repetition !== undefined && covers(repetition.expression, offset);
  const chosen = isOutside ? [SINGLE] : instances.length === 0 && orAny ? [UNKNOWN_INSTANCE] : instances;
  return chosen.map(
    (instance) =>
      new Viewpoint(new InstanceScope(run, frame, instance), {
        address: `${frame.prefix}${key}${keyText(instance)}`,
        repetition,
      }),
  );
}

/** The innermost expression at an offset, if there is one, and the rounds in which it is evaluated. */
export interface Spot {
  readonly expression: Expression | undefined;
  /** What to point at: the expression, or the name that it is given. */
  readonly range: Range | undefined;
  readonly views: readonly Viewpoint[];
}

/** The number of a secret's elements is secret too, so one round stands for all. */
const shownRounds = (rounds: readonly Viewpoint[]): readonly Viewpoint[] =>
  rounds[0]?.round?.key.marks ? rounds.slice(0, 1) : rounds;

function eachRound(views: readonly Viewpoint[], roundsOf: (view: Viewpoint) => readonly Viewpoint[]): Viewpoint[] {
  const all: Viewpoint[] = [];
  for (const view of views)
    if (all.length < MOST_ROUNDS) all.push(...shownRounds(roundsOf(view)).slice(0, MOST_ROUNDS - all.length));
  return all;
}

/** A reference or traversal up to the step at the offset, and at least as far as it takes to name something. */
function upTo(node: Expression, offset: number, view: Viewpoint | undefined): Expression {
  if (node.kind !== "reference" && node.kind !== "traversal") return node;
  const binding = node.kind === "reference" && !view?.roundOf(node.name) ? bind(node) : undefined;
  if (binding && "severity" in binding) return node;
  const length = Math.max(binding?.reference.used ?? 0, node.steps.filter(({ start }) => start <= offset).length);
  if (length >= node.steps.length) return node;
  const steps = node.steps.slice(0, length);
  return { ...node, steps, end: steps.at(-1)?.end ?? node.steps[0]?.start ?? node.end };
}

function spotInExpression(root: Expression, offset: number, outer: readonly Viewpoint[]): Spot {
  let [node, views] = [root, outer];
  for (;;) {
    const parent = node;
    const named = parent.kind === "object" ? parent.items.find(({ key }) => covers(key, offset)) : undefined;
    if (named?.key.kind === "literal") return { expression: named.value, range: named.key, views };
    const children = childrenOf(parent).filter(({ file }) => file === parent.file);
    const child = children.findLast((one) => covers(one, offset));
    // The text between a template's interpolations stands for the whole string.
    if (!child || (parent.kind === "template" && child.kind === "literal")) break;
    if ((parent.kind === "for" || parent.kind === "templateFor") && child !== parent.collection) {
      const filter = parent.kind === "for" && child !== parent.condition ? parent.condition : undefined;
      const isKept = (round: Viewpoint): boolean => !filter || round.truthOf(filter) !== false;
      views = eachRound(views, (view) => view.rounds(parent, parent.collection).filter(isKept));
    }
    node = child;
  }
  const expression = upTo(node, offset, views[0]);
  return { expression, range: expression, views };
}

export function spotIn(body: Body, offset: number, views: readonly Viewpoint[]): Spot {
  const attribute = attributeAt(body, offset);
  // Its entries are names of arguments, and have no value.
  if (attribute && attribute.name !== "ignore_changes") {
    const { expression, nameRange } = attribute;
    return offset < expression.start
      ? { expression, range: nameRange, views }
      : spotInExpression(expression, offset, views);
  }
  const sources = [...layoutOf(body, undefined).groups.values()].flatMap((group) => group.sources);
  const source = sources.find(({ block }) => covers(block, offset));
  if (!source) return { expression: undefined, range: undefined, views };
  const { generator, block } = source;
  if (!generator) return spotIn(source.body, offset, views);
  if (!covers(source.body, offset)) return spotIn(block.body, offset, views);
  return spotIn(
    source.body,
    offset,
    eachRound(views, (view) => view.rounds(generator, generator.forEach)),
  );
}
