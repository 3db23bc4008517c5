import { convert, describeType, type Type, type Value } from "@terrace/values";
import { asValueError } from "./run.ts";

/** Converts to a primitive type. The result may be null or unknown, and is undefined if the value doesn't convert. */
export function coerce(value: Value, type: Type): Value | undefined {
  if (value.kind === type.kind) return value;
  try {
    return convert(value, type);
  } catch (thrown) {
    asValueError(thrown);
    return undefined;
  }
}

/** Names a value's type for a message, as in "a list of string". */
export function aTypeOf(value: Value): string {
  const name = describeType(value.type);
  return `${/^[aeiou]/.test(name) ? "an" : "a"} ${name}`;
}

export const isNeverNull = (value: Value): boolean =>
  value.kind === "unknown" ? value.refinement?.notNull === true : value.kind !== "null";

/** Whether nothing at all is known of a value. */
export const isUntypedUnknown = (value: Value): boolean => value.kind === "unknown" && value.type.kind === "dynamic";
