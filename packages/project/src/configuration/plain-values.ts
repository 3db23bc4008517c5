import { fromPlain, isWhollyKnown, type Value, ValueError } from "@terrace/values";
import { failure } from "../call/failure.ts";

/** A program's data by name, without what is `undefined`. Throws an error titled `summary` for what is no known value. */
export function valuesOf(
  given: Readonly<Record<string, unknown>>,
  summary: string,
  describe: (name: string) => string,
): Map<string, Value> {
  const values = new Map<string, Value>();
  for (const [name, data] of Object.entries(given)) {
    if (data === undefined) continue;
    try {
      const value = fromPlain(data);
      if (!isWhollyKnown(value)) throw new ValueError("all of it must be known");
      values.set(name, value);
    } catch (thrown) {
      if (!(thrown instanceof ValueError)) throw thrown;
      throw failure(summary, `The value for ${describe(name)} cannot be read: ${thrown.message}.`);
    }
  }
  return values;
}
