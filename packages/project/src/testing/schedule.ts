import type { RunBlock, TestFile } from "@terrace/config/internal";
import { type Diagnostic, error } from "@terrace/diagnostics";
import { analyseBody, findReferences } from "@terrace/evaluator";
import { type FileScope, namesAfter, referencesOfAsserts } from "./file-scope.ts";
import { stageOf } from "./stage.ts";
import type { Suite } from "./suite.ts";

/** A run, and what must be ready before it starts. */
export interface Scheduled {
  readonly run: RunBlock;
  readonly after: readonly RunBlock[];
  /** The file's variables that it needs. */
  readonly variables: readonly string[];
  /** The runs whose outputs it reads, by name. */
  readonly reads: readonly string[];
}

/** The nearest earlier run that is not parallel has waited for all before it, so the search ends there. */
function earlierRuns(runs: readonly RunBlock[], at: number, run: RunBlock): RunBlock[] {
  const awaited: RunBlock[] = [];
  for (let before = at - 1; before >= 0; before--) {
    const other = runs[before] as RunBlock;
    if (!run.parallel || !other.parallel || run.stateKey === other.stateKey) awaited.push(other);
    if (!other.parallel) break;
  }
  return awaited;
}

export function needsOf(suite: Suite, file: TestFile, run: RunBlock, scope: FileScope): Omit<Scheduled, "after"> {
  const { tree, configured } = stageOf(suite, file, run);
  const asserted = referencesOfAsserts(run);
  const references = [
    ...[...run.variables.values()].flatMap(({ expression }) => findReferences(expression)),
    ...configured.flatMap(({ from }) => analyseBody(from.body, undefined).expressions.flatMap((one) => one.references)),
    // An assertion may read the outputs of its own run.
    ...asserted.filter((node) => node.name === "run" && !namesAfter("run", [node]).includes(run.name)),
  ];
  const names = [...tree.module.variables.keys(), ...namesAfter("var", asserted)];
  const { variables, runs } = scope.behind(
    references,
    names.filter((name) => !run.variables.has(name)),
  );
  return { run, variables, reads: runs };
}

/** A file's runs, each after all that it waits for and otherwise as written. An error if they wait for each other. */
export function schedule(suite: Suite, file: TestFile, scope: FileScope): Scheduled[] | Diagnostic {
  const byName = new Map(file.runs.map((run) => [run.name, run]));
  let waiting = file.runs.map((run, at): Scheduled => {
    const needs = needsOf(suite, file, run, scope);
    return {
      ...needs,
      after: [...earlierRuns(file.runs, at, run), ...needs.reads.flatMap((name) => byName.get(name) ?? [])],
    };
  });
  const ordered = new Map<RunBlock, Scheduled>();
  while (waiting.length > 0) {
    for (const one of waiting) if (one.after.every((run) => ordered.has(run))) ordered.set(one.run, one);
    const rest = waiting.filter(({ run }) => !ordered.has(run));
    const [first] = rest;
    if (first && rest.length === waiting.length) {
      const names = first.after.filter((run) => !ordered.has(run)).map(({ name }) => `run.${name}`);
      const detail = `This run needs ${names.join(" and ")}, which cannot come before it. A run can use only earlier runs, or parallel ones with another state.`;
      return error(`Cycle: run.${first.run.name}`, detail, first.run.range);
    }
    waiting = rest;
  }
  return [...ordered.values()];
}
