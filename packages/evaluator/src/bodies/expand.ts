import type { Range } from "@terrace/diagnostics";
import type { BlockSchema } from "@terrace/schema";
import { isMapping, isOpen, isSequence, type Marks, unknownInPlaceOf, Value } from "@terrace/values";
import { aTypeOf } from "../coercion.ts";
import { keyFrom } from "../collections.ts";
import { evaluateIn } from "../evaluate.ts";
import { forEachElement, isIterable } from "../loops.ts";
import { bind, type Run } from "../run.ts";
import type { Generator } from "./dynamic-block.ts";
import { type BlockGroup, type BlockSource, layoutOf } from "./layout.ts";

/** One nested block's value. */
export interface ExpandedBlock {
  readonly value: Value;
  readonly label: string | undefined;
  readonly header: Range;
}

/** Evaluates one block's content. Its arguments take on `marks`, those of the collections that generated it. */
type EvaluateContent = (source: BlockSource, marks: Marks) => Value;

/** The blocks that a group stands for; undefined if their number is not known yet. */
export function expandBlocks(
  run: Run,
  { nested, sources }: BlockGroup,
  marks: Marks,
  evaluate: EvaluateContent,
): ExpandedBlock[] | undefined {
  const blocks: ExpandedBlock[] = [];
  let known = true;
  for (const source of sources) {
    const { block, generator } = source;
    if (!generator) {
      blocks.push({ value: evaluate(source, marks), label: block.labels[0], header: block.header });
      continue;
    }
    const start = run.problems.length;
    const collection = collectionOf(run, generator);
    if (collection.kind === "unknown") {
      known = false;
      if (run.problems.length === start) checkStructure(run, source, nested?.block);
    } else if (!isEmpty(collection)) run.problems.push(...(run.scope?.checkContent?.(generator.forEach) ?? []));
    const outer = run.bindings;
    forEachElement(collection, true, (key, value) => {
      run.bindings = bind(outer, generator.iterator, iteratorOf(key, value), collection.marks !== 0);
      blocks.push({
        value: evaluate(source, marks | collection.marks),
        label: labelOf(run, generator),
        header: block.header,
      });
    });
    run.bindings = outer;
  }
  return known ? blocks : undefined;
}

const iteratorOf = (key: Value, value: Value): Value =>
  Value.sortedObject(
    new Map([
      ["key", key],
      ["value", value],
    ]),
  );

const isEmpty = (collection: Value): boolean =>
  isSequence(collection) ? collection.items.length === 0 : isMapping(collection) && collection.entries.size === 0;

/** Content that may yet be generated is compared with the schema, but its arguments are not evaluated. */
function checkStructure(run: Run, { body, generator }: BlockSource, schema: BlockSchema | undefined): void {
  const outer = run.bindings;
  if (generator) run.bindings = bind(outer, generator.iterator, iteratorOf(Value.unknown(), Value.unknown()), false);
  const { groups, diagnostics } = layoutOf(body, schema);
  run.problems.push(...diagnostics);
  for (const { nested, sources } of groups.values()) {
    for (const inner of sources)
      if (!inner.generator || !isEmpty(collectionOf(run, inner.generator))) checkStructure(run, inner, nested?.block);
  }
  run.bindings = outer;
}

function collectionOf(run: Run, { forEach }: Generator): Value {
  const start = run.problems.length;
  const value = evaluateIn(run, forEach);
  if (run.problems.length > start) return Value.unknown();
  if (isOpen(value)) return unknownInPlaceOf(value);
  if (value.kind !== "null" && isIterable(value)) return value;
  const detail = () => `for_each needs a collection, but this is ${value.kind === "null" ? "null" : aTypeOf(value)}.`;
  return run.fail("Invalid dynamic for_each value", detail, forEach, forEach);
}

function labelOf(run: Run, { label: node }: Generator): string | undefined {
  if (!node) return undefined;
  const summary = "Invalid dynamic block label";
  const label = keyFrom(run, evaluateIn(run, node), node, summary);
  if (label?.kind === "string" && label.marks === 0) return label.value;
  if (label) run.fail(summary, "A label must be known before apply, and cannot be sensitive or ephemeral.", node, node);
  return undefined;
}
