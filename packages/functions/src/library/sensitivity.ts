import { deepMarks, EPHEMERAL, mapChildren, mark, SENSITIVE, Type, unmark, Value } from "@terrace/values";
import { anything } from "../arguments.ts";
import { defineOnValues } from "../definition.ts";

const params = [anything("value", { allowNull: true, allowUnknown: true, allowMarked: true })] as const;

export const sensitive = defineOnValues({
  summary: "Marks a value as sensitive, so that it is not shown.",
  params,
  returns: Type.dynamic,
  run: ([value]) => mark(value, SENSITIVE),
});

export const nonsensitive = defineOnValues({
  summary: "Takes the sensitive mark off a value. Its elements keep theirs.",
  params,
  returns: Type.dynamic,
  run: ([value]) => unmark(value, SENSITIVE),
});

export const issensitive = defineOnValues({
  summary: "Tells whether a value itself is marked as sensitive.",
  params,
  returns: Type.bool,
  run([value]) {
    if (value.marks & SENSITIVE) return Value.bool(true);
    return value.kind === "unknown" ? Value.unknown(Type.bool) : Value.bool(false);
  },
});

function withoutEphemeral(value: Value): Value {
  if (!(deepMarks(value) & EPHEMERAL)) return value;
  if (!(value.marks & EPHEMERAL)) return mapChildren(value, withoutEphemeral);
  return mark(value.kind === "unknown" ? Value.unknown(value.type) : Value.null(value.type), value.marks & ~EPHEMERAL);
}

export const ephemeralasnull = defineOnValues({
  summary: "Replaces each ephemeral part of a value by null.",
  params,
  returns: Type.dynamic,
  run: ([value]) => withoutEphemeral(value),
});
