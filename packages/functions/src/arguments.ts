// For functions on values: parameters, and readers for arguments that the dispatcher has already checked.
import { limits } from "@terrace/diagnostics";
import {
  type CollectionType,
  limitError,
  type MappingValue,
  type SequenceValue,
  type StringValue,
  Type,
  type Value,
} from "@terrace/values";
import type { Parameter } from "./definition.ts";

/** A parameter of any type. */
export const anything = (name: string, options?: Partial<Parameter>): Parameter => ({
  name,
  type: Type.dynamic,
  ...options,
});

export const textOf = (value: Value | undefined): string => (value as StringValue).value;
export const itemsOf = (value: Value | undefined): readonly Value[] => (value as SequenceValue).items;
export const entriesOf = (value: Value | undefined): ReadonlyMap<string, Value> => (value as MappingValue).entries;
export const elementOf = (type: Type): Type => (type as CollectionType).element;

/** The kind of the value's type, without building the type of a known tuple or object. */
export function typeKind(value: Value): Type["kind"] {
  return value.kind === "null" || value.kind === "unknown" ? value.type.kind : value.kind;
}

export function hasSequenceType(value: Value): boolean {
  const kind = typeKind(value);
  return kind === "list" || kind === "tuple" || kind === "set";
}

/** Refuses a string before time and memory go into building it. */
export function checkStringLength(length: number): void {
  if (length > limits.stringLength) throw limitError("stringLength");
}

/** Refuses a collection before time and memory go into building it. */
export function checkCollectionSize(size: number): void {
  if (size > limits.collectionSize) throw limitError("collectionSize");
}
