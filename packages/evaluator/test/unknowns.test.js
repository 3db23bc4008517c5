import { findFunction } from "@terrace/functions";
import { childrenOf, parseExpression } from "@terrace/parser";
import { admits, identical, isMapping, isSequence, isWhollyKnown, unmarkDeep, Value } from "@terrace/values";
import fc from "fast-check";
import { expect, test } from "vitest";
import { mutated } from "../../../scripts/test/mutations.js";
import { recordedExpressions } from "../../../scripts/test/recorded.js";
import { evaluate, UNKNOWN } from "../src/index.ts";

// Those with long ranges are slow, and add no new case.
const texts = recordedExpressions().filter((text) => !/range\(\d{3}/.test(text));
const numRuns = 5 * fc.readConfigureGlobal().numRuns;

/** Whether `partial` may turn out to be `real`. */
function allows(partial, real) {
  if (partial.kind === "unknown") return admits(partial, real);
  if (isWhollyKnown(partial)) return identical(partial, real);
  if (partial.kind === "set") return real.kind === "set" && real.items.length <= partial.items.length;
  if (isSequence(partial))
    return (
      partial.items.length === real.items?.length && partial.items.every((item, at) => allows(item, real.items[at]))
    );
  if (!isMapping(real) || partial.entries.size !== real.entries.size) return false;
  return [...partial.entries].every(([key, entry]) => real.entries.has(key) && allows(entry, real.entries.get(key)));
}

function knownValue(source) {
  const { exact, diagnostics } = evaluate(source);
  return diagnostics.length === 0 && isWhollyKnown(exact) ? unmarkDeep(exact) : undefined;
}

test("with an unknown in place of an argument, the result admits the real one", () => {
  const faults = [];
  let tried = 0;
  for (const text of texts) {
    const { expression } = parseExpression(text, "e");
    const takesValues =
      expression.kind === "call"
        ? findFunction(expression.name)
        : ["binary", "unary", "conditional"].includes(expression.kind);
    const args = takesValues ? childrenOf(expression).map((argument) => [argument, knownValue(argument)]) : [];
    // An operand that fails is an error until `&&` or `||` is known to skip it.
    const real = args.length > 0 && args.every(([, given]) => given) && knownValue(expression);
    for (const [argument, given] of real ? args : []) {
      // As in Terraform, merge takes an unknown object's attributes from its type, though a null would have none.
      if (expression.name === "merge" && given.kind === "null") continue;
      const replaced = `${text.slice(0, argument.start)}later${text.slice(argument.end)}`;
      const { exact, diagnostics } = evaluate(replaced, { later: Value.unknown(given.type) });
      if (diagnostics.length > 0 || !allows(unmarkDeep(exact), real)) faults.push(`${replaced} for ${text}`);
      tried++;
    }
  }
  expect(faults).toEqual([]);
  expect(tried).toBeGreaterThan(2000);
});

test("a damaged expression gives a value or diagnostics", () => {
  fc.assert(
    fc.property(mutated(texts), (text) => {
      const { value, diagnostics } = evaluate(text, { var: UNKNOWN, local: UNKNOWN });
      expect(value !== undefined || diagnostics.length > 0).toBe(true);
    }),
    { numRuns },
  );
});
