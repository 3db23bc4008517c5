// The names that an expression may begin with, and the shape of each.
import type { ResourceMode } from "@terrace/addrs";
import type { ModuleTree, ResourceBlock } from "@terrace/config";
import type { Range } from "@terrace/diagnostics";
import { type Block, childrenOf, type Expression, readAnyBody } from "@terrace/parser";
import { Type } from "@terrace/values";
import { ofVariables, resourceSchema, type Setting } from "./contents.ts";
import { type Cursor, holdsAddress, touches } from "./cursor.ts";
import { runsOf } from "./documents.ts";
import { explain } from "./glossary.ts";
import {
  follow,
  type Member,
  memberNamed,
  NO_SHAPE,
  repeated,
  type Shape,
  shapeOfMember,
  shapeOfOutputs,
  shapeOfSchema,
} from "./shapes.ts";

/** How many locals and outputs a shape is followed through. It ends a cycle, too. */
const MOST_HOPS = 12;
const GIVES_ELEMENT = ["one", "element"];
const KEEPS_ELEMENTS = ["values", "tolist", "toset", "tomap", "reverse", "slice", "distinct", "try"];

const group = (name: string, members: () => readonly Member[], kind: Member["kind"] = "keyword"): Member => ({
  name,
  kind,
  shape: () => ({ members: members() }),
});

const fixed = (name: string, types: Readonly<Record<string, Type>>): Member =>
  group(name, () =>
    Object.entries(types).map(([part, type]) => ({
      name: part,
      kind: "attribute",
      type,
      description: explain(name, part),
    })),
  );

/** The shape of an expression that only passes something on. */
export function shapeOfExpression(expression: Expression | undefined, names: Shape): Shape {
  if (expression?.kind === "parentheses" || expression?.kind === "interpolation")
    return shapeOfExpression(expression.inner, names);
  if (expression?.kind === "traversal") return follow(shapeOfExpression(expression.source, names), expression.steps);
  if (expression?.kind === "jsonString") return shapeOfExpression(childrenOf(expression)[0], names);
  if (expression?.kind === "call") {
    const first = shapeOfExpression(expression.args[0], names);
    if (GIVES_ELEMENT.includes(expression.name)) return first.element?.() ?? NO_SHAPE;
    return KEEPS_ELEMENTS.includes(expression.name) && (first.element || expression.name === "try") ? first : NO_SHAPE;
  }
  if (expression?.kind !== "reference") return NO_SHAPE;
  const shape = follow(shapeOfMember(memberNamed(names, expression.name)), expression.steps);
  return expression.steps.some(({ kind }) => kind === "splat") ? { members: [], element: () => shape } : shape;
}

function resourceTypes({ tree, schemas }: Setting, mode: ResourceMode): Member[] {
  const blocks = [...tree.module.resources.values()].filter((block) => block.mode === mode);
  const member = ({ name, type, range, repetition, providerAddress }: ResourceBlock): Member => ({
    name,
    kind: "variable",
    declaration: range,
    shape: () => repeated(repetition, () => shapeOfSchema(schemas.get(providerAddress)?.resource(mode, type)?.block)),
  });
  return [...new Set(blocks.map(({ type }) => type))].map((type) =>
    group(type, () => blocks.filter((block) => block.type === type).map(member), "type"),
  );
}

/** The names that mean the same everywhere in a module. */
function namesOfModule(setting: Setting, hops = MOST_HOPS): Member[] {
  const { module, children } = setting.tree;
  const passedOn = (expression: Expression | undefined, tree = setting.tree): Shape =>
    hops > 0 ? shapeOfExpression(expression, { members: namesOfModule({ ...setting, tree }, hops - 1) }) : NO_SHAPE;
  const outputsOf = (call: string): Shape => {
    const child = children.get(call);
    return shapeOfOutputs(child, (name) => passedOn(child?.module.outputs.get(name)?.expression, child));
  };
  const unmanaged = (["data", "ephemeral"] as const)
    .filter((mode) => [...module.resources.values()].some((block) => block.mode === mode))
    .map((mode) => group(mode, () => resourceTypes(setting, mode)));
  return [
    group("var", () =>
      Array.from(ofVariables(module).arguments, ([name, one]) => ({ ...one, name, kind: "variable" })),
    ),
    group("local", () =>
      Array.from(module.locals.values(), ({ name, range, expression }) => ({
        name,
        kind: "variable",
        declaration: range,
        shape: () => passedOn(expression),
      })),
    ),
    group("module", () =>
      Array.from(module.calls.values(), ({ name, range, repetition }) => ({
        name,
        kind: "module",
        declaration: range,
        shape: () => repeated(repetition, () => outputsOf(name)),
      })),
    ),
    ...resourceTypes(setting, "managed"),
    ...unmanaged,
    fixed("path", { module: Type.string, root: Type.string, cwd: Type.string }),
    fixed("terraform", { workspace: Type.string, applying: Type.bool }),
  ];
}

const argumentOf = (block: Block, name: string): Expression | undefined =>
  readAnyBody(block.body, {}).attributes.get(name)?.expression;

/** `each`, or the iterator of a dynamic block. */
function iterator(name: string, collection: Expression | undefined, names: Shape, declaration?: Range): Member {
  const shape = (): Shape => shapeOfExpression(collection, names).element?.() ?? NO_SHAPE;
  const members = (): Member[] => [
    { name: "key", kind: "attribute", description: explain(name, "key") },
    { name: "value", kind: "attribute", description: explain(name, "value"), shape },
  ];
  return { ...group(name, members, "variable"), declaration };
}

/** What a block adds for the expressions in it. `inner` are the blocks between it and the cursor. */
function namesOfBlock(cursor: Cursor, block: Block, inner: readonly Block[], names: Shape): Member[] {
  const forEach = argumentOf(block, "for_each");
  const isInside = (expression: Expression | undefined): boolean =>
    expression !== undefined && !touches(expression, cursor.offset);
  if (block.type === "dynamic") {
    const written = argumentOf(block, "iterator");
    const name = written?.kind === "reference" ? written.name : (block.labels[0] ?? "");
    return isInside(forEach) ? [iterator(name, forEach, names, written ?? block.labelRanges[0])] : [];
  }
  if (block !== cursor.blocks[0]) return [];
  const hasSelf = inner.some(({ type }) => ["postcondition", "provisioner", "connection"].includes(type));
  const self = (): Shape => shapeOfSchema(resourceSchema(cursor, block.type, block.labels));
  return [
    ...(isInside(forEach) ? [iterator("each", forEach, names)] : []),
    ...(isInside(argumentOf(block, "count")) ? [fixed("count", { index: Type.number })] : []),
    ...(hasSelf ? [{ name: "self", kind: "variable", shape: self } as const] : []),
  ];
}

function namesOfLoop(loop: Expression, offset: number, names: Shape): Member[] {
  if ((loop.kind !== "for" && loop.kind !== "templateFor") || offset <= loop.collection.end) return [];
  const declaration = { file: loop.file, start: loop.start, end: loop.collection.start };
  const shape = (): Shape => shapeOfExpression(loop.collection, names).element?.() ?? NO_SHAPE;
  const value: Member = { name: loop.valueName, kind: "variable", declaration, shape };
  return loop.keyName ? [value, { name: loop.keyName, kind: "variable", declaration }] : [value];
}

/** In a test file: the outputs of the module under test, and of other runs. */
function namesOfTest(cursor: Cursor): Member[] {
  const outputsOf = (tree: ModuleTree) => (): Shape => shapeOfOutputs(tree, () => NO_SHAPE);
  return [
    { name: "output", kind: "keyword", shape: outputsOf(cursor.tree) },
    group("run", () => runsOf(cursor).map(({ name, tree }) => ({ name, kind: "module", shape: outputsOf(tree) }))),
    group("check", () =>
      Array.from(cursor.tree.module.checks.values(), ({ name, range }) => ({
        name,
        kind: "variable",
        declaration: range,
      })),
    ),
  ];
}

/** In an address, a call leads on to the blocks inside its module, and not to its outputs. */
function namesInAddress(setting: Setting): Member[] {
  const { module, children } = setting.tree;
  const inside = (call: string): Shape => {
    const tree = children.get(call);
    const members = tree ? namesInAddress({ ...setting, tree }) : [];
    return { members, element: () => ({ members }) };
  };
  const calls = (): Member[] =>
    Array.from(module.calls.values(), ({ name, range }) => ({
      name,
      kind: "module",
      declaration: range,
      shape: () => inside(name),
    }));
  const blocks = namesOfModule(setting).filter(({ name, kind }) => kind === "type" || name === "data");
  return [group("module", calls), ...blocks];
}

function namesOfActions({ tree }: Setting): Member[] {
  const actions = [...(tree.module.actions?.values() ?? [])];
  const named = (wanted: string): Member[] =>
    actions.flatMap(({ type, name, range }) => (type === wanted ? { name, kind: "variable", declaration: range } : []));
  return [group("action", () => actions.map(({ type }) => group(type, () => named(type), "type")))];
}

/** The names in scope at the cursor, innermost first, so that the first of a name is the one that counts. */
export function namesAt(cursor: Cursor): Shape {
  const isAtStart = !cursor.expressions.slice(0, -1).some(({ kind }) => kind === "reference");
  if (holdsAddress(cursor) && /^(from|to|target|replace)$/.test(cursor.attribute?.name ?? "") && isAtStart)
    return { members: namesInAddress(cursor) };
  if (holdsAddress(cursor) && cursor.attribute?.name === "actions" && isAtStart)
    return { members: namesOfActions(cursor) };
  if (cursor.kind === "variables" || cursor.kind === "mock") return NO_SHAPE;
  let names: Shape = { members: [...(cursor.kind === "test" ? namesOfTest(cursor) : []), ...namesOfModule(cursor)] };
  const add = (members: readonly Member[]): void => {
    names = { members: [...members, ...names.members] };
  };
  for (const [depth, block] of cursor.blocks.entries())
    add(namesOfBlock(cursor, block, cursor.blocks.slice(depth + 1), names));
  for (const expression of cursor.expressions) add(namesOfLoop(expression, cursor.offset, names));
  return names;
}
