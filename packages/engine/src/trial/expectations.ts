import type { ExpectedFailure } from "@terrace/config/internal";
import { type Diagnostic, error } from "@terrace/diagnostics";
import type { CheckResult } from "@terrace/state";
import type { Judgement } from "../run/harness.ts";

/** An operation's diagnostics, as a test sees them. */
export interface Sifted {
  /** Without the failures that were expected. Those of check blocks are errors. */
  readonly diagnostics: readonly Diagnostic[];
  /** An error for each expected failure that did not happen. */
  readonly missing: readonly Diagnostic[];
}

const covers = ({ address: expected }: ExpectedFailure, address: string): boolean =>
  address === expected || address.startsWith(`${expected}[`);

export function sift(
  reported: readonly Diagnostic[],
  complaints: readonly Judgement[],
  checks: readonly CheckResult[],
  expected: readonly ExpectedFailure[],
): Sifted {
  const failures = complaints.flatMap(({ address, complaint }) => (complaint ? { address, complaint } : []));
  const ofConditions = new Set(failures.map(({ complaint }) => complaint));
  const judged = new Set(failures.map(({ address }) => address));
  // A check whose data source could not be read has failed, though no condition of it was judged.
  for (const { address, status, problems } of checks.flatMap((one) => (one.kind === "check" ? one.instances : []))) {
    if (status === "fail" && !judged.has(address))
      failures.push({ address, complaint: error("Check block failed", `${address}: ${problems.join("\n")}`) });
  }
  const unexpected = failures.filter(({ address }) => !expected.some((one) => covers(one, address)));
  return {
    diagnostics: [
      ...reported.filter((diagnostic) => !ofConditions.has(diagnostic)),
      ...unexpected.map(({ complaint }): Diagnostic => ({ ...complaint, severity: "error" })),
    ],
    missing: expected
      .filter((one) => !failures.some(({ address }) => covers(one, address)))
      .map(({ address, range }) =>
        error("Missing expected failure", `A condition of ${address} was expected to fail, but none did.`, range),
      ),
  };
}
