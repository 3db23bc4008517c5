// Follows a member back through the functions that only move values about. Any other function uses all of its arguments.
import type { CallExpression, Expression } from "@terrace/parser";
import { isMapping, isSequence, parseJson, type Value, ValueError, valueFromJson } from "@terrace/values";
import {
  type Branch,
  concatenatedFrom,
  isAligned,
  joinedFrom,
  lapsed,
  oncePerView,
  operand,
  type Part,
  plain,
  same,
  vague,
} from "./parts.ts";
import { differAt, isKey, isListed, isOrdered, type LoosePath, partAt, SHAPE, textOfValue } from "./paths.ts";
import { keyChooser } from "./steps.ts";
import { keyIn } from "./viewpoint.ts";

/** One argument. Those that `...` gives share an expression, and lie at a path in its value. */
interface Argument {
  readonly expression: Expression;
  readonly at: LoosePath;
  readonly value: Value | undefined;
}

interface Call {
  readonly part: Part;
  readonly node: CallExpression;
  readonly args: readonly Argument[];
  readonly result: Value;
}

/** Gives nothing where it cannot single a piece out. */
type Follow = (call: Call) => Branch[] | undefined;

const argumentsOf = oncePerView(({ args, expandsLast }: CallExpression, view): Argument[] | undefined => {
  const written = args.map((expression) => ({ expression, at: [], value: view.valueOf(expression) }));
  if (!expandsLast) return written;
  const { expression, value } = written.pop() ?? {};
  if (!expression || !isOrdered(value) || value.marks) return undefined;
  return [...written, ...value.items.map((item, index) => ({ expression, at: [index], value: item }))];
});

const member = (part: Part, { expression, at }: Argument, path = part.path): Part =>
  same(part, expression, [...at, ...path]);
const used = (part: Part, { expression, at }: Argument, path: LoosePath = []): Part =>
  operand(part, expression, [...at, ...path]);
const shapesOf = (part: Part, args: readonly Argument[]): Part[] => args.map((one) => used(part, one, [SHAPE]));

const unchanged: Follow = ({ part, args: [first], result }) =>
  first && (first.value?.kind === "set") === (result.kind === "set") ? [plain(member(part, first))] : undefined;

const holdersOf = oncePerView((node: CallExpression, view) => {
  const holders = new Map<string, Argument>();
  for (const one of argumentsOf(node, view) ?? [])
    if (one.value && isMapping(one.value)) for (const key of one.value.entries.keys()) holders.set(key, one);
  return holders;
});

const merge: Follow = ({ part, node, args, result }) => {
  const [step, ...rest] = part.path;
  if (step === SHAPE || !isListed(result)) return shapesOf(part, args).map(plain);
  if (result.marks) return args.map((one) => vague(member(part, one)));
  const holders = holdersOf(node, part.view);
  if (step === undefined)
    return [...shapesOf(part, args), ...Array.from(holders, ([key, one]) => used(part, one, [key, ...rest]))].map(
      plain,
    );
  const holder = holders.get(String(step));
  if (!holder) return args.map((one) => plain(member(part, one)));
  const later = node.expandsLast ? [] : args.slice(args.indexOf(holder) + 1);
  return [plain(member(part, holder)), ...later.map((one) => lapsed(member(part, one)))];
};

function picked(part: Part, from: Argument, key: Argument, step: string | number): Branch[] {
  const options = used(part, from, [undefined, ...part.path]);
  return [
    keyChooser(part, key.expression, from.value, options, part.path),
    plain(member(part, from, [step, ...part.path])),
  ];
}

const lookup: Follow = ({ part, node, args: [map, key, fallback] }) => {
  if (!map || !key || node.expandsLast) return undefined;
  if (key.value?.kind === "unknown") return [plain(used(part, key))];
  const name = keyIn(key.value)?.toString();
  if (name === undefined)
    return [
      plain(used(part, key)),
      vague(member(part, map, [undefined, ...part.path])),
      ...(fallback ? [vague(member(part, fallback))] : []),
    ];
  const lacks = isListed(map.value) && isMapping(map.value) && !map.value.entries.has(name);
  const [chooser, found] = picked(part, map, key, name) as [Branch, Branch];
  if (lacks) return fallback && [chooser, plain(member(part, fallback)), lapsed(found.part)];
  const wasFallback = fallback && !differAt(part.was, partAt(fallback.value, part.path), []);
  return [wasFallback ? plain(chooser.part) : chooser, found];
};

const element: Follow = ({ part, node, args: [list, key] }) => {
  const index = Number(keyIn(key?.value));
  if (!list || !key || node.expandsLast || !isOrdered(list.value) || !Number.isInteger(index)) return undefined;
  const { length } = list.value.items;
  const wraps = index < 0 || index >= length ? [plain(used(part, list, [SHAPE]))] : [];
  return [...picked(part, list, key, ((index % length) + length) % length), ...wraps];
};

/** Where each element of a result lies: in which argument, and at which path. */
type Layout = (args: readonly Argument[]) => [Argument, LoosePath][] | undefined;

/** For a function that gives the elements of its arguments in another arrangement. */
function rearranging(
  layout: Layout,
  shapes: (call: Call) => Part[] = ({ part, args }) => shapesOf(part, args),
): Follow {
  const layoutOf = oncePerView((node: CallExpression, view) => layout(argumentsOf(node, view) ?? []));
  return (call) => {
    const { part, node, result } = call;
    const [step, ...rest] = part.path;
    const places = isListed(result) && !result.marks ? layoutOf(node, part.view) : undefined;
    if (!places) return undefined;
    if (step === SHAPE) return shapes(call).map(plain);
    if (step === undefined)
      return [...shapes(call), ...places.map(([one, at]) => used(part, one, [...at, ...rest]))].map(plain);
    const place = places[Number(step)];
    const shifts = isAligned(part) ? [] : [lapsed(operand(part, node, [SHAPE]))];
    return place ? [plain(member(part, place[0], [...place[1], ...rest])), ...shifts] : shapes(call).map(plain);
  };
}

const placesIn = (one: Argument | undefined): [Argument, LoosePath][] | undefined =>
  one && isOrdered(one.value) ? one.value.items.map((_, index) => [one, [index]]) : undefined;

const concatenated = rearranging((args) =>
  args.every(({ value }) => isOrdered(value)) ? args.flatMap((one) => placesIn(one) ?? []) : undefined,
);

const concat: Follow = (call) => {
  const { part, args } = call;
  return part.path.length === 0 && part.was
    ? concatenatedFrom(
        part.was,
        args.map((one) => used(part, one)),
      )
    : concatenated(call);
};

/** The paths of the lists in a nest of lists, and of what else is in them. */
function nestOf(
  value: Value | undefined,
  at: LoosePath = [],
  nest = { lists: [] as LoosePath[], leaves: [] as LoosePath[] },
) {
  if (!value || !isSequence(value)) nest.leaves.push(at);
  else {
    nest.lists.push(at);
    for (const [index, item] of value.items.entries()) nestOf(item, [...at, index], nest);
  }
  return nest;
}

const flatten = rearranging(
  ([list]) => list && nestOf(list.value).leaves.map((at) => [list, at]),
  ({ part, args }) => args.flatMap((list) => nestOf(list.value).lists.map((at) => used(part, list, [...at, SHAPE]))),
);

const slice = rearranging(
  ([list, start, end]) => placesIn(list)?.slice(Number(keyIn(start?.value)), Number(keyIn(end?.value))),
  ({ part, args }) => args.slice(1).map((bound) => used(part, bound)),
);

const zipmap: Follow = ({ part, args: [keys, values], result }) => {
  const [step, ...rest] = part.path;
  if (!keys || !values || !isOrdered(keys.value) || result.marks) return undefined;
  if (step === SHAPE || !isListed(result)) return [plain(used(part, keys))];
  const index = isKey(step) ? keys.value.items.findLastIndex((key) => textOfValue(key) === String(step)) : -1;
  if (index < 0) return undefined;
  const key = used(part, keys, [index]);
  return [plain(member(part, values, [index, ...rest])), part.was?.kind === "null" ? plain(key) : lapsed(key)];
};

/** For a function that gives the first of its arguments that will do. */
const firstThat =
  (willDo: (value: Value) => boolean): Follow =>
  ({ part, args, result }) => {
    const index = args.findIndex(({ value }) => value !== undefined && (value.kind === "unknown" || willDo(value)));
    const chosen = args[index];
    if (!chosen) return undefined;
    if (args.slice(0, index + 1).some(({ value }) => value?.marks)) return args.map((one) => vague(member(part, one)));
    // `try` gives an unknown if any part of its argument is.
    if (result.kind === "unknown" && chosen.value?.kind !== "unknown") return [plain(used(part, chosen))];
    return [plain(member(part, chosen)), ...args.slice(0, index).map((one) => lapsed(used(part, one)))];
  };

const shapeOnly: Follow = ({ part, args: [first] }) => {
  if (!first || !isListed(first.value)) return undefined;
  return [plain(used(part, first, [SHAPE]))];
};

const length: Follow = (call) => {
  const {
    part,
    args: [first],
  } = call;
  return first && isOrdered(first.value) ? [plain(member(part, first, [SHAPE]))] : shapeOnly(call);
};

const jsonencode: Follow = ({ part, args: [first] }) => {
  try {
    return first && part.was?.kind === "string"
      ? [plain({ ...used(part, first), was: valueFromJson(parseJson(part.was.value)) })]
      : undefined;
  } catch (thrown) {
    if (thrown instanceof ValueError) return undefined;
    throw thrown;
  }
};

const join: Follow = ({ part, args: [separator, list, ...others] }) => {
  if (!separator || !list || !part.was || others.length > 0 || !isOrdered(list.value)) return undefined;
  const pieces = list.value.items.flatMap((_, index) => [used(part, separator), used(part, list, [index])]).slice(1);
  // An element that was added or taken out looks like a change in its neighbour.
  return [
    ...joinedFrom(part.was, pieces).map((one) => plain(one.part)),
    plain(used(part, list, [SHAPE])),
    ...(pieces.length > 1 ? [] : [lapsed(used(part, separator))]),
  ];
};

/** Only for a pattern whose verbs are plain, and are written out. */
const format: Follow = ({ part, args: [pattern, ...values] }) => {
  if (!pattern || pattern.at.length > 0 || !part.was) return undefined;
  const { expression } = pattern;
  const left = values.map((one) => used(part, one));
  const pieces: (Part | string | undefined)[] = [];
  for (const piece of expression.kind === "template" ? expression.parts : [expression]) {
    const text = textOfValue(part.view.valueOf(piece)) ?? "%";
    if (piece.kind !== "literal") pieces.push(text.includes("%") ? undefined : operand(part, piece));
    else
      for (const word of text.split(/(%[sd])/))
        pieces.push(/^%[sd]$/.test(word) ? left.shift() : word.includes("%") ? undefined : word);
  }
  return left.length === 0 && pieces.every((piece) => piece !== undefined) ? joinedFrom(part.was, pieces) : undefined;
};

const FOLLOWERS = new Map<string, Follow>(
  Object.entries({
    merge,
    lookup,
    element,
    concat,
    flatten,
    slice,
    zipmap,
    length,
    jsonencode,
    join,
    format,
    keys: shapeOnly,
    values: rearranging(([map]) =>
      map?.value && isMapping(map.value) ? Array.from(map.value.entries.keys(), (key) => [map, [key]]) : undefined,
    ),
    reverse: rearranging(([list]) => placesIn(list)?.reverse()),
    one: ({ part, args: [list] }) =>
      list && isOrdered(list.value)
        ? [plain(member(part, list, [0, ...part.path])), plain(used(part, list, [SHAPE]))]
        : undefined,
    toset: ({ part, args: [list] }) =>
      list && [
        plain(part.path.length === 0 && part.was?.kind === "set" ? member(part, list) : used(part, list, part.path)),
      ],
    try: firstThat(() => true),
    coalesce: firstThat((value) => value.kind !== "null" && textOfValue(value) !== ""),
    coalescelist: firstThat((value) => isSequence(value) && value.items.length > 0),
    tomap: unchanged,
    tolist: unchanged,
    tostring: unchanged,
    tonumber: unchanged,
    tobool: unchanged,
    convert: unchanged,
    sensitive: unchanged,
    nonsensitive: unchanged,
  } satisfies Record<string, Follow>),
);

export const nameOfCall = ({ name }: CallExpression): string => name.replace(/^core::/, "");

export function callBranches(given: Part, node: CallExpression): Branch[] {
  const part = { ...given, through: given.through.includes(node.name) ? given.through : [...given.through, node.name] };
  const [follow, result] = [FOLLOWERS.get(nameOfCall(node)), part.view.valueOf(node)];
  const args = follow && argumentsOf(node, part.view);
  const found = result && args && follow({ part, node, args, result });
  if (!found)
    return (nameOfCall(node) === "convert" ? node.args.slice(0, 1) : node.args).map((one) => plain(operand(part, one)));
  const expanded = node.expandsLast ? node.args.slice(-1).map((list) => operand(part, list, [SHAPE])) : [];
  return [...found, ...expanded.map(part.was && part.was.kind !== "null" && isKey(part.path[0]) ? lapsed : plain)];
}
