import type { Attribute, Body } from "@terrace/parser";
import {
  type AttributeSchema,
  absentBlocks,
  type BlockSchema,
  emptyValue,
  impliedType,
  type NestedBlock,
  nestedBlockType,
  specType,
} from "@terrace/schema";
import { convert, deepMarks, hasDynamic, isMapping, type Marks, mark, Type, unify, Value } from "@terrace/values";
import { evaluateIn, startRun } from "../evaluate.ts";
import { finish, withinLimits } from "../problems.ts";
import { asValueError, type Run, reasonOf } from "../run.ts";
import type { Evaluated, Scope } from "../scope.ts";
import { type ExpandedBlock, expandBlocks } from "./expand.ts";
import { layoutOf, tooFewBlocks } from "./layout.ts";

/**
 * Evaluates a body to an object of its schema's type, with null for each argument that is not set. Blocks whose number
 * is unknown are unknown as a whole. After any error so is the whole object: mistakes are diagnostics, never
 * exceptions.
 */
export function evaluateBody(body: Body, schema: BlockSchema, scope: Scope | undefined): Evaluated {
  const run = startRun(scope);
  return finish(
    run,
    withinLimits(run, body, () => decode(run, body, schema, 0)),
    impliedType(schema),
  );
}

/**
 * Evaluates a body as written: each argument, and for each type of nested block a tuple of objects. `blockLists` tells
 * those tuples from arguments. After an error, only the argument that had it is unknown.
 */
export function evaluateBodyWithoutSchema(
  body: Body,
  scope: Scope | undefined,
): Evaluated & { readonly blockLists: ReadonlySet<Value> } {
  const run = startRun(scope);
  const blockLists = new Set<Value>();
  const value = withinLimits(run, body, () => decodeAsWritten(run, body, 0, blockLists));
  return { value, blockLists, diagnostics: finish(run, value, Type.dynamic).diagnostics };
}

function decodeAsWritten(run: Run, body: Body, marks: Marks, blockLists: Set<Value>): Value {
  const { attributes, groups, diagnostics } = layoutOf(body, undefined);
  for (const diagnostic of diagnostics) run.problems.push(diagnostic);
  const entries = new Map<string, Value>();
  for (const [name, { expression }] of attributes) {
    const start = run.problems.length;
    const value = evaluateIn(run, expression);
    entries.set(name, mark(run.problems.length > start ? Value.unknown() : value, marks));
  }
  for (const [type, group] of groups) {
    const blocks = expandBlocks(run, group, marks, (source, inner) =>
      decodeAsWritten(run, source.body, inner, blockLists),
    );
    const list = blocks ? Value.tuple(blocks.map(({ value }) => value)) : Value.unknown();
    blockLists.add(list);
    entries.set(type, list);
  }
  return Value.object(entries);
}

function decode(run: Run, body: Body, schema: BlockSchema, marks: Marks): Value {
  const { attributes, groups, diagnostics } = layoutOf(body, schema);
  for (const diagnostic of diagnostics) run.problems.push(diagnostic);
  const empty = emptyValue(schema);
  if (attributes.size + groups.size === 0 || !isMapping(empty)) return empty;
  const entries = new Map<string, Value>();
  // Faster than handing the map to the constructor.
  empty.entries.forEach((value, name) => void entries.set(name, value));
  for (const [name, attribute] of attributes) {
    const attributeSchema = schema.attributes.get(name);
    if (attributeSchema) entries.set(name, mark(decodeAttribute(run, attribute, attributeSchema), marks));
  }
  for (const [type, group] of groups) {
    const { nested, sources } = group;
    if (!nested) continue;
    const start = run.problems.length;
    const blocks = expandBlocks(run, group, marks, (source, inner) => decode(run, source.body, nested.block, inner));
    if (blocks && sources.length > 0) checkCount(run, type, nested, blocks, body);
    const usable = blocks && run.problems.length === start;
    // An attribute written as blocks stays null when none is generated, which a provider reads as "leave it alone".
    if (usable && blocks.length === 0 && schema.attributes.has(type)) continue;
    entries.set(type, usable ? collect(run, type, nested, blocks) : Value.unknown(nestedBlockType(nested)));
  }
  return Value.sortedObject(entries);
}

function decodeAttribute(run: Run, { name, expression }: Attribute, schema: AttributeSchema): Value {
  const start = run.problems.length;
  const value = evaluateIn(run, expression);
  if (run.problems.length > start) return Value.unknown(schema.type);
  try {
    return convert(value, specType(schema));
  } catch (thrown) {
    const cause = asValueError(thrown);
    const detail = (secret: boolean) =>
      `This doesn't fit the argument "${name}": ${reasonOf(cause, secret || deepMarks(value) !== 0)}.`;
    run.fail("Incorrect attribute value type", detail, expression, expression);
    return Value.unknown(schema.type);
  }
}

function checkCount(
  run: Run,
  type: string,
  { nesting, minItems, maxItems }: NestedBlock,
  blocks: readonly ExpandedBlock[],
  body: Body,
): void {
  if (nesting === "map") {
    const seen = new Set<string | undefined>();
    for (const { label, header } of blocks) {
      if (seen.has(label))
        run.fail(`Duplicate ${type} block`, `Each "${type}" block needs a label of its own.`, header);
      seen.add(label);
    }
    return;
  }
  const isSingle = nesting === "single" || nesting === "group";
  const most = isSingle ? 1 : maxItems;
  const extra = most > 0 ? blocks[most] : undefined;
  if (extra) {
    const detail = `At most ${most} "${type}" block${most === 1 ? " is" : "s are"} allowed here.`;
    run.fail(isSingle ? `Duplicate ${type} block` : `Too many ${type} blocks`, detail, extra.header);
  } else if (blocks.length < minItems && nesting !== "group") run.problems.push(tooFewBlocks(type, minItems, body));
}

function collect(run: Run, type: string, nested: NestedBlock, blocks: readonly ExpandedBlock[]): Value {
  const [first] = blocks;
  if (!first) return absentBlocks(nested);
  const element = impliedType(nested.block);
  const values = blocks.map(({ value }) => value);
  switch (nested.nesting) {
    case "single":
    case "group":
      return first.value;
    case "list":
      return hasDynamic(element) ? Value.tuple(values) : Value.list(element, values);
    case "map": {
      const entries = blocks.map(({ label, value }) => [label ?? "", value] as const);
      return hasDynamic(element) ? Value.object(entries) : Value.map(element, entries);
    }
    case "set": {
      const common = hasDynamic(element) ? unify(values.map((value) => value.type)) : element;
      if (common)
        return Value.set(
          common,
          values.map((value) => convert(value, common)),
        );
      return run.fail(
        `Inconsistent argument types in ${type} blocks`,
        "An argument must have the same type in all these blocks.",
        first.header,
      );
    }
  }
}
