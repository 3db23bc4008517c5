import type { FunctionDefinition } from "./definition.ts";

let table: ReadonlyMap<string, FunctionDefinition> | undefined;

function library(): ReadonlyMap<string, FunctionDefinition> {
  table ??= new Map();
  return table;
}

/** A built-in function by its name, with or without `core::`. */
export function findFunction(name: string): FunctionDefinition | undefined {
  return library().get(name.startsWith("core::") ? name.slice("core::".length) : name);
}

/** The names of the built-in functions, sorted. */
export function functionNames(): string[] {
  return [...library().keys()].sort();
}
