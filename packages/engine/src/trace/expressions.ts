// For each kind of expression but a reference, the pieces that one member of its value comes from.
import {
  type BinaryExpression,
  type ConditionalExpression,
  childrenOf,
  type Expression,
  type ForExpression,
  type ObjectExpression,
  type TupleExpression,
} from "@terrace/parser";
import { groupBy } from "../grouping.ts";
import { callBranches } from "./calls.ts";
import {
  type Branch,
  chooser,
  isAligned,
  isResized,
  joinedFrom,
  lapsed,
  oncePerView,
  operand,
  type Part,
  plain,
  same,
  vague,
  valueOfPart,
} from "./parts.ts";
import { isKey, isListed, SHAPE, strangers } from "./paths.ts";
import { traverse } from "./steps.ts";
import { keyIn, type Viewpoint } from "./viewpoint.ts";

const wholly = (part: Part, pieces: readonly Expression[]): Branch[] =>
  pieces.map((piece) => plain(operand(part, piece)));

function conditional(part: Part, { condition, whenTrue, whenFalse }: ConditionalExpression): Branch[] {
  const truth = part.view.truthOf(condition);
  if (truth === undefined) {
    const isKnown = part.view.valueOf(condition)?.kind !== "unknown";
    return [
      ...wholly(part, [condition]),
      ...(isKnown ? [whenTrue, whenFalse] : []).map((one) => vague(same(part, one))),
    ];
  }
  const [chosen, other] = truth ? [whenTrue, whenFalse] : [whenFalse, whenTrue];
  const option = same(part, other);
  return [chooser(part, condition, option, () => [valueOfPart(option)]), plain(same(part, chosen))];
}

function tuple(part: Part, { items }: TupleExpression): Branch[] {
  const { was, view } = part;
  const [step, ...rest] = part.path;
  if (step === SHAPE || isResized(part)) return [];
  if (isKey(step)) return items.slice(Number(step), Number(step) + 1).map((item) => plain(same(part, item, rest)));
  const isNew = (item: Expression): boolean => {
    const value = view.valueOf(item);
    return was?.kind === "set" && value !== undefined && strangers([value], was.items).length > 0;
  };
  const newcomers = items.filter(isNew);
  return (newcomers.length > 0 ? newcomers : items).map((item) => plain(operand(part, item, rest)));
}

const nameIn = (view: Viewpoint, key: Expression): string | undefined => keyIn(view.valueOf(key))?.toString();

const membersOf = oncePerView(({ items }: ObjectExpression, view) => ({
  byName: new Map(items.map((item) => [nameIn(view, item.key), item])),
  computed: items.map(({ key }) => key).filter(({ kind }) => kind !== "literal"),
}));

function object(part: Part, node: ObjectExpression): Branch[] {
  const [step, ...rest] = part.path;
  const { byName, computed } = membersOf(node, part.view);
  const keys = () => wholly(part, computed);
  if (step === SHAPE || !isListed(part.view.valueOf(node))) return keys();
  if (byName.has(undefined)) return [...keys(), ...node.items.map(({ value }) => vague(same(part, value, rest)))];
  if (step === undefined)
    return [...keys(), ...Array.from(byName.values(), ({ value }) => plain(operand(part, value, rest)))];
  const item = byName.get(String(step));
  if (!item) return keys();
  const isNew = part.was?.kind === "null" && item.key.kind !== "literal";
  return [...wholly(part, isNew ? [item.key] : []), plain(same(part, item.value, rest))];
}

const roundsOf = oncePerView((node: ForExpression, view) => {
  const { key, condition } = node;
  const all = view.rounds(node, node.collection);
  const kept = condition ? all.filter((round) => round.truthOf(condition) !== false) : all;
  return { all, kept, byKey: groupBy(kept, (round) => key && nameIn(round, key)) };
});

/** What decides which elements a loop gives. */
function shapeOfLoop(part: Part, node: ForExpression): Branch[] {
  const { key, condition, collection } = node;
  const { all, kept } = part.view.canList(collection) ? roundsOf(node, part.view) : { all: [], kept: [] };
  return [
    operand(part, collection, [SHAPE]),
    ...(condition ? all.map((round) => operand(part, condition, [], round)) : []),
    ...(key ? kept.map((round) => operand(part, key, [], round)) : []),
  ].map(plain);
}

function loop(part: Part, node: ForExpression): Branch[] {
  const [step, ...rest] = part.path;
  const result = part.view.valueOf(node);
  if (step === SHAPE || !isListed(result) || isResized(part)) return shapeOfLoop(part, node);
  const { kept, byKey } = roundsOf(node, part.view);
  const shape = operand(part, node, [SHAPE]);
  const inner = node.groups ? rest.slice(1) : rest;
  const each = (rounds: readonly Viewpoint[]): Part[] => rounds.map((round) => operand(part, node.value, inner, round));
  if (result.marks) return [plain(shape), ...each(kept).map(vague)];
  if (step === undefined) return [shape, ...each(kept)].map(plain);
  const rounds = node.key ? (byKey.get(String(step)) ?? []) : kept.slice(Number(step), Number(step) + 1);
  const [round] = rounds;
  if (!round || node.groups) return [shape, ...each(rounds)].map(plain);
  const value = plain(same(part, node.value, rest, round));
  // A member that was absent has come in by its key or its filter.
  if (part.was?.kind === "null") return [plain(shape), value];
  const keepsPlace = node.key ? true : isAligned(part) && !node.condition;
  const key = node.key && lapsed(operand(part, node.key, [], round));
  const isOwnKey = node.key?.kind === "reference" && node.key.name === node.keyName && !node.condition;
  return [value, ...(keepsPlace ? [] : [lapsed(shape)]), ...(key && !isOwnKey ? [key] : [])];
}

/** A chain of operators can be of any length, and is taken apart at once. */
function operandsOf(node: BinaryExpression): Expression[] {
  const operands: Expression[] = [];
  let left: Expression = node;
  for (; left.kind === "binary"; left = left.left) operands.push(left.right);
  return [left, ...operands.reverse()];
}

export function branchesOf(part: Part): Branch[] {
  const { expression: node, view } = part;
  switch (node.kind) {
    case "parentheses":
    case "interpolation":
    case "jsonString":
      return childrenOf(node).map((inner) => plain(same(part, inner)));
    case "conditional":
      return conditional(part, node);
    case "tuple":
      return tuple(part, node);
    case "object":
      return object(part, node);
    case "for":
      return loop(part, node);
    case "call":
      return callBranches(part, node);
    case "template":
      return joinedFrom(
        part.was,
        node.parts.map((piece) => operand(part, piece)),
      );
    case "templateFor": {
      const rounds = view.canList(node.collection) ? view.rounds(node, node.collection) : [];
      return [
        operand(part, node.collection, [SHAPE]),
        ...rounds.map((round) => operand(part, node.body, [], round)),
      ].map(plain);
    }
    case "traversal": {
      const { source, keys } = traverse(part, node.steps, view.valueOf(node.source), node.source);
      return source ? [...keys, plain(source)] : keys;
    }
    default:
      return wholly(part, node.kind === "binary" ? operandsOf(node) : childrenOf(node));
  }
}
