import type { CheckResult, CheckStatus } from "@terrace/state";
import { compareStrings } from "@terrace/values";
import { inModule, type Node } from "../program/nodes.ts";

const WORST_FIRST: readonly CheckStatus[] = ["error", "fail", "unknown", "pass"];

const worst = (statuses: readonly CheckStatus[]): CheckStatus =>
  WORST_FIRST.find((status) => statuses.includes(status)) ?? "pass";

/** The kind of result that a node has, and how many conditions decide it. */
function conditionsOf(node: Node): { kind: CheckResult["kind"]; count: number } | undefined {
  switch (node.kind) {
    case "resource":
      return { kind: "resource", count: node.block.preconditions.length + node.block.postconditions.length };
    case "output":
      return { kind: "output", count: node.output.preconditions.length };
    case "validation":
      return { kind: "var", count: node.variable.validations.length };
    case "check":
      return { kind: "check", count: node.check.asserts.length };
    default:
      return undefined;
  }
}

interface Outcomes {
  readonly statuses: CheckStatus[];
  readonly problems: string[];
}

/** How each condition fared, for the `checks` of plans and states. */
export class CheckLog {
  readonly #outcomes = new Map<Node, Map<string, Outcomes>>();

  /** Says that the node's instances are known. Until then its result is unknown, and with none it passes. */
  open(node: Node): Map<string, Outcomes> {
    const instances = this.#outcomes.get(node) ?? new Map<string, Outcomes>();
    this.#outcomes.set(node, instances);
    return instances;
  }

  note(node: Node, instance: string, status: CheckStatus, problem?: string): void {
    const instances = this.open(node);
    const outcomes = instances.get(instance) ?? { statuses: [], problems: [] };
    instances.set(instance, outcomes);
    outcomes.statuses.push(status);
    if (problem !== undefined) outcomes.problems.push(problem);
  }

  results(nodes: Iterable<Node>): CheckResult[] {
    const results: CheckResult[] = [];
    for (const node of nodes) {
      const conditions = conditionsOf(node);
      if (!conditions?.count) continue;
      const outcomes = this.#outcomes.get(node);
      const instances = [...(outcomes ?? [])].map(([address, { statuses, problems }]) => ({
        address,
        status: worst(statuses.length < conditions.count ? [...statuses, "unknown"] : statuses),
        problems,
      }));
      instances.sort((a, b) => compareStrings(a.address, b.address));
      const status = outcomes ? worst(instances.map((instance) => instance.status)) : "unknown";
      results.push({ kind: conditions.kind, address: inModule(node.tree, node.key), status, instances });
    }
    return results.sort((a, b) => compareStrings(a.address, b.address));
  }
}
