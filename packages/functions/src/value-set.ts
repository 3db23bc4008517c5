import { identical, sortKey, type Value } from "@terrace/values";

/** A hash set of wholly known values of one type. */
export class ValueSet {
  private readonly buckets = new Map<string, Value[]>();

  constructor(values: readonly Value[] = []) {
    for (const value of values) this.add(value);
  }

  has(value: Value): boolean {
    return this.buckets.get(keyOf(value))?.some((other) => identical(value, other)) ?? false;
  }

  /** False if the value was there already. */
  add(value: Value): boolean {
    const key = keyOf(value);
    const bucket = this.buckets.get(key);
    if (bucket?.some((other) => identical(value, other))) return false;
    if (bucket) bucket.push(value);
    else this.buckets.set(key, [value]);
    return true;
  }
}

function keyOf(value: Value): string {
  if (value.kind === "number" && !Number.isNaN(value.value.small)) return String(value.value.small);
  return value.kind === "string" ? value.value : sortKey(value);
}
