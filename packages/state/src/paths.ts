import { isMapping, isSequence, type Path, type Value } from "@terrace/values";

/** A step of a path as a state file has it, which tells an object's attribute from a collection's key. */
export type StoredStep =
  { readonly kind: "attribute"; readonly name: string } | { readonly kind: "index"; readonly key: string | number };

/** A path into a value, in the form that a state file has. */
export type StoredPath = readonly StoredStep[];

/** Gives each step its kind, by looking at the value that the paths lead into. */
export function toStoredPaths(value: Value, paths: readonly Path[]): StoredPath[] {
  return paths.map((path) => {
    let parent: Value | undefined = value;
    return path.map((key): StoredStep => {
      const inMap = parent?.kind === "map";
      parent = parent && childOf(parent, key);
      return typeof key === "number" || inMap ? { kind: "index", key } : { kind: "attribute", name: key };
    });
  });
}

function childOf(value: Value, key: string | number): Value | undefined {
  if (typeof key === "number") return isSequence(value) ? value.items[key] : undefined;
  return isMapping(value) ? value.entries.get(key) : undefined;
}

/** The paths as values take them. */
export const fromStoredPaths = (stored: readonly StoredPath[]): Path[] =>
  stored.map((path) => path.map((step) => (step.kind === "attribute" ? step.name : step.key)));
