import { compareStrings } from "@terrace/values";

/** Data whose shape only the caller knows. Its type is that of `JSON.parse`, so that programs can read into it as they did. */
export type Converted = Record<string, ReturnType<typeof JSON.parse>>;

/** An assignment, but for which `__proto__` is a key like any other. */
export function setOwn(record: object, key: string, value: unknown): void {
  if (key !== "__proto__") (record as Converted)[key] = value;
  else Object.defineProperty(record, key, { value, enumerable: true, writable: true, configurable: true });
}

/** An object with its keys in code point order. */
export function sortedRecord(entries: ReadonlyMap<string, unknown>): Converted {
  const record: Converted = {};
  for (const key of [...entries.keys()].sort(compareStrings)) setOwn(record, key, entries.get(key));
  return record;
}
