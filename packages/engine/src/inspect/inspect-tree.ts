import { compareResourceInstances } from "@terrace/addrs";
import type { InputValue, ModuleTree } from "@terrace/config";
import { onlyStopsRuns } from "@terrace/config/internal";
import { type Diagnostic, warning } from "@terrace/diagnostics";
import type { Host } from "@terrace/functions";
import type { Graph } from "@terrace/graph";
import { cyclicComponents } from "@terrace/graph/internal";
import { inProcessPool } from "@terrace/providers";
import type { Value } from "@terrace/values";
import { deprecationWarnings } from "../program/deprecations.ts";
import type { Node } from "../program/nodes.ts";
import { Program } from "../program/program.ts";
import type { Site } from "../resources/sites.ts";
import { Run } from "../run/run.ts";
import { walkProgram } from "../run/walk.ts";
import { describeResource, moduleCalls, namedValues } from "./entries.ts";
import { type Adjustments, inspecting } from "./inspecting.ts";
import type { LiveInspection } from "./inspection.ts";
import { Probe, withProbe } from "./probe.ts";
import type { Records } from "./recorded.ts";

/** A loaded configuration, which may have errors. A required variable that is not among the inputs is unknown. */
export interface InspectTreeRequest extends Records {
  readonly tree: ModuleTree;
  readonly inputs: ReadonlyMap<string, InputValue>;
  readonly workspace: string;
  readonly host?: Host | undefined;
}

/** Drops the references that lie on a cycle. Each then reads an unknown, unless what it names happens to be done. */
function withoutCycles({ graph, hasCycles }: Program): Graph<Node> {
  if (!hasCycles) return graph;
  const copy = graph.subgraph(() => true);
  const references = cyclicComponents(copy).flatMap((knot) =>
    [...knot].flatMap((node) => copy.edgesFrom(node).filter(({ to, range }) => range && knot.has(to))),
  );
  copy.removeEdges(new Set(references));
  return copy;
}

/** Evaluating what did not parse only repeats the syntax error. */
const isEcho = ({ summary, detail }: Diagnostic): boolean =>
  summary === "Invalid expression" && detail.includes("until its syntax is right");

const noFiles = (): Diagnostic =>
  warning("No configuration files", "The root module's directory has no .tf file, so there is nothing to inspect.");

/** Walks a tree as `inspect` does, and gives the run with each resource instance's arguments as written. */
export async function evaluateTree(
  request: InspectTreeRequest,
  adjustments?: Adjustments,
): Promise<{ run: Run; found: [Site, Value][] }> {
  const { tree, workspace, host } = request;
  const program = new Program(tree, undefined);
  const found: [Site, Value][] = [];
  const mode = inspecting(request, (site, written) => found.push([site, written]), adjustments);
  const run = new Run({ tree, workspace, host, providers: inProcessPool(new Map()) }, program, mode);
  run.report.add([...program.diagnostics, ...(program.hasCycles ? [] : deprecationWarnings(program))]);
  await walkProgram(run, withoutCycles(program));
  return { run, found: found.sort(([a], [b]) => compareResourceInstances(a.address, b.address)) };
}

/** As `inspect`, for a tree that the caller has loaded, best with `tolerant`. The errors of loading are not repeated. */
export async function inspectTree(request: InspectTreeRequest): Promise<LiveInspection> {
  const { errors = [], isEmpty } = request.tree;
  const { run, found } = await evaluateTree(request);
  const modules = moduleCalls(run);
  const isWhole = errors.every(onlyStopsRuns) && modules.every(({ installed }) => installed);
  const diagnostics = run.report.diagnostics.filter((diagnostic) => errors.length === 0 || !isEcho(diagnostic));
  const inspection = {
    complete: isWhole && !isEmpty && !run.totals.isPastLimit,
    resources: found.map(([site, value]) => describeResource(site, value)),
    variables: namedValues(run, "var"),
    locals: namedValues(run, "local"),
    outputs: namedValues(run, "output"),
    modules,
    diagnostics: isEmpty ? [noFiles(), ...diagnostics] : diagnostics,
  };
  return withProbe(inspection, new Probe(run));
}

/** Only the questions about places, without the cost of an inspection's lists. */
export const probeTree = async (request: InspectTreeRequest, adjustments: Adjustments): Promise<Probe> =>
  new Probe((await evaluateTree(request, adjustments)).run);
