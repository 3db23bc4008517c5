import type { Range } from "@terrace/diagnostics";
import type { Expression } from "@terrace/parser";
import { isSequence, mark, Type, typesEqual, Value } from "@terrace/values";
import { isNeverNull } from "./coercion.ts";
import { lengthBounds } from "./refinements.ts";
import type { Run } from "./run.ts";

/** Steps made ready to apply to a value. */
export type PreparedSteps = (run: Run, value: Value) => Value;

/** `source[*]` followed by `each`. A list or set gives a list, and all else a tuple. */
export function splat(run: Run, source: Value, each: PreparedSteps, step: Range, subject: Expression): Value {
  const kind = source.kind === "unknown" || source.kind === "null" ? source.type.kind : source.kind;
  if (kind !== "list" && kind !== "set" && kind !== "tuple") return mark(splatOne(run, source, each), source.marks);
  if (source.kind === "null")
    return run.fail("Splat of null value", `A splat cannot be applied to a null ${kind}.`, step, subject);
  const start = run.problems.length;
  const items = isSequence(source) ? source.items.map((item) => each(run, item)) : undefined;
  if (items && kind === "tuple" && run.problems.length === start) return mark(Value.tuple(items), source.marks);
  const { type } = source;
  const first = items?.[0];
  if (first && run.problems.length === start) {
    // An inner splat gives tuples of different lengths where some elements are null.
    const alike = items.every((item) => typesEqual(item.type, first.type));
    return mark(alike ? Value.list(first.type, items) : Value.tuple(items), source.marks);
  }
  const failed = run.problems.length > start;
  const end = run.problems.length;
  const typeAfter = (element: Type): Type => each(run, Value.unknown(element)).type;
  const result =
    "element" in type
      ? Type.list(typeAfter(type.element))
      : Type.tuple(type.kind === "tuple" ? type.elements.map(typeAfter) : []);
  if (failed) {
    run.discard(end);
    return mark(Value.unknown(result), source.marks);
  }
  return mark(Value.unknown(result, { notNull: true, ...(kind !== "tuple" && lengthBounds(source)) }), source.marks);
}

/** A single value acts as a tuple of one, and null as an empty one. */
function splatOne(run: Run, source: Value, each: PreparedSteps): Value {
  if (source.kind === "null") return Value.tuple([]);
  if (source.kind === "unknown" && source.type.kind === "dynamic") return source;
  const item = each(run, source);
  return isNeverNull(source) ? Value.tuple([item]) : Value.unknown();
}
