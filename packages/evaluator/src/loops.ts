import type { Expression, ForExpression, Loop } from "@terrace/parser";
import { isMapping, isOpen, isSequence, mark, quoteString, Type, unknownInPlaceOf, Value } from "@terrace/values";
import { hasLongText, TextBudget } from "@terrace/values/internal";
import { aTypeOf, coerce, isUntypedUnknown } from "./coercion.ts";
import { keyFrom } from "./collections.ts";
import { bind, type Prepare, type Prepared, type Run } from "./run.ts";

/** Whether a value that is not null has, or may turn out to have, elements. */
export function isIterable(value: Value): boolean {
  const kind = value.kind === "unknown" ? value.type.kind : value.kind;
  return kind !== "string" && kind !== "number" && kind !== "bool";
}

/** Visits the elements of a known collection. A set's element is its own key. */
export function forEachElement(collection: Value, needsKeys: boolean, visit: (key: Value, value: Value) => void): void {
  if (isMapping(collection)) {
    for (const [key, value] of collection.entries) visit(needsKeys ? Value.string(key) : value, value);
  } else if (isSequence(collection)) {
    let index = 0;
    for (const item of collection.items)
      visit(needsKeys && collection.kind !== "set" ? Value.number(index++) : item, item);
  }
}

/** Evaluates a loop's collection. It is an untyped unknown if it cannot be looped over. */
export function prepareCollection({ collection: node }: Loop, prepare: Prepare): Prepared {
  const evaluate = prepare(node);
  return (run) => {
    const value = evaluate(run);
    if (value.kind === "null")
      return run.fail("Iteration over null value", "A loop needs a collection, but this is null.", node, node);
    if (isIterable(value)) return isOpen(value) ? unknownInPlaceOf(value) : value;
    return run.fail(
      "Iteration over non-iterable value",
      () => `A loop needs a collection, but this is ${aTypeOf(value)}.`,
      node,
      node,
    );
  };
}

/** Runs `body` with the loop's variables set to each element in turn. */
export function iterate(run: Run, { keyName, valueName }: Loop, collection: Value, body: () => void): void {
  const outer = run.bindings;
  const secret = collection.marks !== 0;
  forEachElement(collection, keyName !== undefined, (key, value) => {
    run.bindings = bind(keyName === undefined ? outer : bind(outer, keyName, key, secret), valueName, value, secret);
    body();
  });
  run.bindings = outer;
}

function prepareFilter(node: Expression, prepare: Prepare): Prepared {
  const evaluate = prepare(node);
  return (run) => {
    const given = evaluate(run);
    const truth = coerce(given, Type.bool);
    if (truth && truth.kind !== "null") return truth;
    const detail = () => `What follows "if" must be true or false, but this is ${truth ? "null" : aTypeOf(given)}.`;
    return run.fail(truth ? "Condition is null" : "Invalid 'for' condition", detail, node, node);
  };
}

/** A filter that can never work is an error even when there are no elements. */
function tryFilter(run: Run, { keyName, valueName }: Loop, filter: Prepared): Value {
  const outer = run.bindings;
  run.bindings = bind(bind(outer, keyName ?? valueName, Value.unknown(), false), valueName, Value.unknown(), false);
  const result = filter(run);
  run.bindings = outer;
  return result;
}

function duplicateKey(run: Run, key: string, marked: boolean, node: Expression): void {
  const detail = (secret: boolean) =>
    `Two elements give ${secret || marked ? "the same key" : `the key ${quoteString(key)}`}. To collect such values in a list, write "..." after the value.`;
  run.fail("Duplicate object key", detail, node, node);
}

/** An unknown collection, filter or key makes the whole result unknown, and their marks rise to it. */
export function prepareFor(node: ForExpression, prepare: Prepare): Prepared {
  const evaluateCollection = prepareCollection(node, prepare);
  const evaluateValue = prepare(node.value);
  const keyed = node.key && { node: node.key, evaluate: prepare(node.key) };
  const filter = node.condition && prepareFilter(node.condition, prepare);
  return (run) => {
    const collection = evaluateCollection(run);
    if (isUntypedUnknown(collection)) return collection;
    const start = run.problems.length;
    const filterMarks = filter ? tryFilter(run, node, filter).marks : 0;
    if (collection.kind === "unknown" || run.problems.length > start)
      return mark(Value.unknown(), collection.marks | filterMarks);
    const items: Value[] = [];
    const groups = new Map<string, Value[]>();
    let { marks } = collection;
    let known = true;
    let budget: TextBudget | undefined;
    const element = (): Value => {
      const value = evaluateValue(run);
      if (!hasLongText(value)) return value;
      budget ??= new TextBudget();
      budget.charge(value);
      return value;
    };
    iterate(run, node, collection, () => {
      if (filter) {
        const included = filter(run);
        marks |= included.marks;
        if (included.kind !== "bool") known = false;
        if (included.kind !== "bool" || !included.value) return;
      }
      if (!keyed) {
        items.push(element());
        return;
      }
      const key = keyFrom(run, keyed.evaluate(run), keyed.node, "Invalid object key");
      marks |= key?.marks ?? 0;
      if (key?.kind !== "string") {
        known = false;
        return;
      }
      const group = groups.get(key.value);
      if (!group) groups.set(key.value, [element()]);
      else if (node.groups) group.push(element());
      else duplicateKey(run, key.value, marks !== 0, keyed.node);
    });
    if (!known) return mark(Value.unknown(), marks);
    if (!keyed) return mark(Value.tuple(items), marks);
    const entries = Array.from(
      groups,
      ([key, group]) => [key, (!node.groups && group[0]) || Value.tuple(group)] as const,
    );
    return mark(Value.object(entries), marks);
  };
}
