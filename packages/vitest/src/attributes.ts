import type { Data, Mask, PlannedChange } from "@terrace/project";

export const UNKNOWN = Symbol("known after apply");
export const SENSITIVE = Symbol("sensitive value");

const partOf = (whole: unknown, key: string | number): never => Object(whole)[key] as never;

function unmasked(data: Data | undefined, unknown: Mask | undefined, sensitive: Mask | undefined): unknown {
  if (unknown === true) return UNKNOWN;
  if (sensitive === true) return SENSITIVE;
  if (!unknown && !sensitive) return data;
  const at = (key: string | number) => unmasked(partOf(data, key), partOf(unknown, key), partOf(sensitive, key));
  if (Array.isArray(data)) return data.map((_, index) => at(index));
  const keys = new Set([data, unknown, sensitive].flatMap((part) => Object.keys(part || {})));
  return Object.fromEntries([...keys].map((key) => [key, at(key)]));
}

/** An object as a change leaves it, with a symbol for each part that is unknown or hidden. */
export const attributesAfter = ({ after, unknown, sensitive }: PlannedChange): unknown =>
  unmasked(after, unknown, sensitive.after);
