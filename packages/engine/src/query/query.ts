import { type Diagnostic, error } from "@terrace/diagnostics";
import type { Environment } from "../environment.ts";
import { selectNeededBy } from "../order/selection.ts";
import { readOrPutOff } from "../plan/data.ts";
import { planManaged } from "../plan/managed.ts";
import { planAs } from "../plan/plan.ts";
import type { PlanKind, PlanMode } from "../plan/plan-mode.ts";
import type { Planner } from "../plan/planner.ts";
import type { OpenRequest } from "../plan/request.ts";
import { visitBlock } from "../plan/resources.ts";
import type { ListNode } from "../program/nodes.ts";
import { VARIABLES_ONLY } from "../run/mode.ts";
import { knownKeysOnly } from "../trace/unknown-keys.ts";
import type { SearchResult } from "./results.ts";
import { Searches, type SearchOptions } from "./search.ts";

/** What to search with. The state only gives values to the resources that a list refers to, and is not changed. */
export type QueryRequest = Pick<OpenRequest, "state" | "inputs"> & SearchOptions;

/** What a list refers to has the value that a plan would give it. That plan is then thrown away. */
const modeOf = (planner: Planner, searches: Searches): PlanMode => ({
  conditions: VARIABLES_ONLY,
  instances: knownKeysOnly,
  resource: (_run, node) => visitBlock(planner, node, { managed: planManaged, data: readOrPutOff }),
  list: (run, node) => searches.visit(run, node),
  finish: async () => {},
  outcome: () => ({ mode: "normal", changes: [], outputs: [], drift: [], checks: [], hasWork: false }),
});

/**
 * Runs the `list` blocks of a tree that was loaded with its `queryFiles`. It changes nothing, and never rejects. After
 * an error, the results are those of the searches that did end.
 */
export async function query(
  environment: Environment,
  { generateConfig, onSearch, onResult, ...request }: QueryRequest,
): Promise<{ results: SearchResult[]; diagnostics: readonly Diagnostic[] }> {
  const { module, errors = [] } = environment.tree;
  if (errors.length === 0 && !module.lists?.size)
    return { results: [], diagnostics: [error("No resources to query", "No .tfquery.hcl file has a list block.")] };
  const searches = new Searches({ generateConfig, onSearch, onResult });
  let lists: readonly ListNode[] = [];
  const querying: PlanKind = async ({ program }) => {
    lists = program.lists;
    return { selection: selectNeededBy(program, lists), modeOf: (planner) => modeOf(planner, searches) };
  };
  const { diagnostics } = await planAs(environment, request, querying);
  return { results: searches.resultsOf(lists), diagnostics };
}
