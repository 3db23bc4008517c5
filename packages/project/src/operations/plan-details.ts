import type { Target } from "@terrace/addrs";

/** What matchers need of a plan beyond its public data. It gives no secret. */
export interface PlanDetails {
  /** Whether the configuration or the state has anything at this address. */
  knows(target: Target): boolean;
  /** Those of the instances in the plan and the state. */
  addresses(): string[];
  /** An instance's change, as the command shows it. */
  diffOf(address: string): string;
}

/** The key of a `ProjectPlan`'s details. It is not enumerable. */
export const PLAN_DETAILS: unique symbol = Symbol.for("terrace.plan-details");
