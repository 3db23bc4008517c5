import type { Json } from "@terrace/values";

/** The part of a document at a path. Undefined if it has none. */
export function at(json: Json | undefined, ...path: readonly (string | number)[]): Json | undefined {
  return path.reduce<Json | undefined>((part, step) => {
    if (typeof step === "number") return Array.isArray(part) ? part[step] : undefined;
    return part instanceof Map ? part.get(step) : undefined;
  }, json);
}

export function textAt(json: Json | undefined, ...path: readonly string[]): string | undefined {
  const part = at(json, ...path);
  return typeof part === "string" ? part : undefined;
}

/** An array's or an object's members. Anything else has none. */
export const membersOf = (json: Json | undefined): [string | number, Json][] =>
  Array.isArray(json) || json instanceof Map ? [...json.entries()] : [];

export const leavesOf = (json: Json | undefined): Json[] =>
  Array.isArray(json) || json instanceof Map ? [...json.values()].flatMap(leavesOf) : [json ?? null];
