import { parseResourceInstance, parseTarget, targetContains } from "@terrace/addrs";
import { type Diagnostic, didYouMean } from "@terrace/diagnostics";
import type { PlannedChange, ProjectPlan } from "@terrace/project";
import { PLAN_DETAILS, type PlanDetails } from "@terrace/project/internal";
import type { expect, MatcherState } from "vitest";
import { attributesAfter, SENSITIVE, UNKNOWN } from "./attributes.ts";

const MOST_LISTED = 10;
const REPLACEMENTS = ["delete-then-create", "create-then-delete"] as const;

function detailsOf(plan: unknown): PlanDetails {
  const details: PlanDetails | undefined = Object(plan)[PLAN_DETAILS];
  if (!details)
    throw new TypeError("Expected a plan: what a mocked module's plan() gives, or the `plan` in a project's result.");
  return details;
}

const listed = (lines: readonly string[]): string =>
  [...lines.slice(0, MOST_LISTED), ...(lines.length > MOST_LISTED ? [`and ${lines.length - MOST_LISTED} more`] : [])]
    .map((line) => `  ${line}`)
    .join("\n");

/** Those that begin most like the address come first. */
function nearest(address: string, known: readonly string[]): string[] {
  const shared = (other: string): number => {
    let length = 0;
    while (length < address.length && address[length] === other[length]) length++;
    return length;
  };
  return known.toSorted((a, b) => shared(b) - shared(a));
}

const changing = (verb: string, actions: readonly PlannedChange["action"][]) =>
  function (this: MatcherState, plan: ProjectPlan, address: string, attributes?: object) {
    const details = detailsOf(plan);
    const target = parseTarget(address);
    const near = (): string => `The nearest addresses are:\n${listed(nearest(address, details.addresses()))}`;
    // A throw fails under `.not` too, where a mistyped address would otherwise pass for ever.
    if (!details.knows(target))
      throw new Error(
        `${address} is in neither the configuration nor the state.${didYouMean(address, details.addresses())}\n\n${near()}`,
      );
    const own = plan.changes.filter((change) => targetContains(target, parseResourceInstance(change.address)));
    const testers = [...this.customTesters, this.utils.iterableEquality, this.utils.subsetEquality];
    const matching = own.filter(
      (change) =>
        actions.includes(change.action) && (!attributes || this.equals(attributesAfter(change), attributes, testers)),
    );
    const pass = matching.length > 0;
    const message = (): string => {
      const wanted = attributes ? ` with ${this.utils.stringify(attributes)}` : "";
      const diffs = (pass ? matching : own).slice(0, MOST_LISTED).map((change) => details.diffOf(change.address));
      const found = diffs.length > 0 ? diffs.join("\n\n") : `It has no change to it. ${near()}`;
      return `Expected the plan ${pass ? "not " : ""}to ${verb} ${address}${wanted}.\n\n${found}`;
    };
    return { pass, message };
  };

const being = (symbol: symbol) => (received: unknown) => ({
  pass: received === symbol,
  message: () => `Expected ${received === symbol ? "no" : "a"} value that is shown as (${symbol.description}).`,
});

export const matchers: Parameters<typeof expect.extend>[0] = {
  toCreate: changing("create", ["create", ...REPLACEMENTS]),
  toUpdate: changing("update", ["update"]),
  toReplace: changing("replace", REPLACEMENTS),
  toDestroy: changing("destroy", ["delete", ...REPLACEMENTS]),
  unknown: being(UNKNOWN),
  sensitive: being(SENSITIVE),

  toHaveNoChanges(plan: ProjectPlan) {
    detailsOf(plan);
    const changes = [
      ...plan.changes.map(({ action, address }) => `${address}: ${action}`),
      ...plan.outputChanges.map(({ action, name }) => `output.${name}: ${action}`),
      ...(plan.invocations ?? []).map(({ address }) => `${address}: invoked`),
      ...plan.deferred.map(({ address }) => `${address}: deferred`),
    ];
    const pass = changes.length === 0;
    return {
      pass,
      message: () =>
        pass ? "Expected the plan to have changes." : `Expected no changes, but the plan has:\n${listed(changes)}`,
    };
  },

  toHaveDiagnostic(received: unknown, text: string | RegExp) {
    const diagnostics: readonly Diagnostic[] | undefined = Object(received).diagnostics;
    if (!Array.isArray(diagnostics))
      throw new TypeError("Expected an error or a result that has diagnostics.", { cause: received });
    const lines = diagnostics.map(({ summary, detail }) => `${summary}: ${detail}`);
    const pass = lines.some((line) => (typeof text === "string" ? line.includes(text) : line.search(text) >= 0));
    return {
      pass,
      message: () =>
        `Expected ${pass ? "no" : "a"} diagnostic with ${this.utils.stringify(text)}. There are:\n${listed(lines)}`,
    };
  },
};
