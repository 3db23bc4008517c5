import { type Expression, type ObjectExpression, staticKey, type TupleExpression } from "@terrace/parser";
import { compareStrings, mark, Type, Value } from "@terrace/values";
import { aTypeOf, coerce } from "./coercion.ts";
import { evaluateEach, type Prepare, type Prepared, type Run } from "./run.ts";

function isConstant(node: Expression): boolean {
  return node.kind === "literal" || node.kind === "number";
}

/** Gives the same value each time, so that what is cached for it is found again. Only that is kept, not its parts' code. */
function remembered(prepareAnew: () => Prepared): Prepared {
  let known: Value | undefined;
  return (run) => {
    if (known) return known;
    const start = run.problems.length;
    const value = prepareAnew()(run);
    if (run.problems.length === start) known = value;
    return value;
  };
}

export function prepareTuple(node: TupleExpression, prepare: Prepare): Prepared {
  const prepareItems = (): Prepared => {
    const items = node.items.map(prepare);
    return (run) => Value.tuple(evaluateEach(items, run));
  };
  return node.items.every(isConstant) ? remembered(prepareItems) : prepareItems();
}

/** A key as a string, known or not; undefined after an error. */
export function keyFrom(run: Run, given: Value, node: Expression, summary: string): Value | undefined {
  const key = coerce(given, Type.string);
  if (key && key.kind !== "null") return key;
  run.fail(summary, () => `A key must be a string, but this is ${key ? "null" : aTypeOf(given)}.`, node, node);
  return undefined;
}

function prepareKey(node: Expression, prepare: Prepare): Prepared {
  if (node.kind !== "reference" || node.steps.some((step) => staticKey(step) === undefined)) return prepare(node);
  const detail =
    "To use this reference's value as the key, put it in parentheses. To use the text itself, put it in quotes.";
  return (run) => run.fail("Ambiguous attribute key", detail, node);
}

/** One unknown key makes the whole object unknown. The keys' marks rise to the object. */
export function prepareObject(node: ObjectExpression, prepare: Prepare): Prepared {
  const prepareItems = (): Prepared => prepareWithFixedKeys(node, prepare) ?? prepareWithAnyKeys(node, prepare);
  return node.items.every(({ key, value }) => isConstant(key) && isConstant(value))
    ? remembered(prepareItems)
    : prepareItems();
}

/** Where every key is plain text, their order is worked out once. */
function prepareWithFixedKeys({ items }: ObjectExpression, prepare: Prepare): Prepared | undefined {
  const places = new Map<string, number>();
  for (const [at, { key }] of items.entries()) {
    if (key.kind !== "literal" || typeof key.value !== "string") return undefined;
    places.set(Value.string(key.value).value, at);
  }
  const order = Array.from(places, ([name, at]) => ({ name, at })).sort((a, b) => compareStrings(a.name, b.name));
  const prepared = items.map(({ value }) => prepare(value));
  return (run) => {
    const values = evaluateEach(prepared, run);
    const entries = new Map<string, Value>();
    for (const { name, at } of order) entries.set(name, values[at] as Value);
    return Value.sortedObject(entries);
  };
}

function prepareWithAnyKeys(node: ObjectExpression, prepare: Prepare): Prepared {
  const items = node.items.map(({ key, value }) => ({
    place: key,
    key: prepareKey(key, prepare),
    value: prepare(value),
  }));
  return (run) => {
    const entries = new Map<string, Value>();
    let known = true;
    let marks = 0;
    for (const item of items) {
      const given = item.key(run);
      const value = item.value(run);
      const key = keyFrom(run, given, item.place, given.kind === "null" ? "Null value as key" : "Incorrect key type");
      marks |= given.marks;
      if (key?.kind !== "string") known = false;
      else if (item.place.kind === "jsonString" && entries.has(key.value)) {
        run.fail("Duplicate object attribute", "This object already has an attribute of this name.", item.place);
      } else entries.set(key.value, value);
    }
    return mark(known ? Value.object(entries) : Value.unknown(), marks);
  };
}
