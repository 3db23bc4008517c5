import { checkTests } from "@terrace/config/internal";
import { type Diagnostic, hasErrors } from "@terrace/diagnostics";
import { validateDraft } from "@terrace/engine/internal";
import { kindOf } from "../model/files.ts";
import type { Roots } from "../model/roots.ts";
import type { Snapshot } from "../model/snapshot.ts";
import type { Problem } from "../results.ts";
import { withoutEchoes } from "./echoes.ts";
import { rememberingPool } from "./remembering-pool.ts";
import { variableFileFaults } from "./variable-files.ts";

const whole = new WeakMap<Snapshot, Promise<Problem[]>>();
const quick = new WeakMap<Snapshot, Promise<Problem[]>>();

/** What `validate` finds in a root module, and what it would find next once the errors of loading are mended. */
export function problemsOf(roots: Roots, snapshot: Snapshot, asksProviders: boolean): Promise<Problem[]> {
  const known = asksProviders ? whole : quick;
  const problems = known.get(snapshot) ?? find(roots, snapshot, asksProviders);
  known.set(snapshot, problems);
  return problems;
}

async function find(roots: Roots, snapshot: Snapshot, asksProviders: boolean): Promise<Problem[]> {
  const { tree, root, options, tests } = snapshot;
  const providers = rememberingPool(snapshot.providers, asksProviders);
  const environment = { tree, providers, host: options.host, workspace: options.workspace };
  const schemas = await snapshot.schemas(asksProviders);
  const belongs = (path: string): boolean => kindOf(path) === "variables" && roots.moduleFolderOf(path) === root.folder;
  const all = [
    ...snapshot.diagnostics,
    ...variableFileFaults(snapshot, belongs),
    ...tests.diagnostics,
    ...withoutEchoes(await validateDraft(environment, schemas), snapshot),
  ];
  if (!hasErrors([...snapshot.diagnostics, ...tests.diagnostics])) {
    const { diagnostics, helpers } = checkTests(tests.modules);
    all.push(...diagnostics);
    for (const helper of helpers) all.push(...(await validateDraft({ ...environment, tree: helper }, schemas, true)));
  }
  const problems = ((await root.installation.review?.(all, tree)) ?? all).map((one) => problemOf(one, snapshot));
  // A module that is called many times has the same problem in each call.
  return [...new Map(problems.map((problem) => [JSON.stringify(problem), problem])).values()];
}

function problemOf({ severity, summary, detail, range }: Diagnostic, snapshot: Snapshot): Problem {
  return { severity, summary, detail, place: range && snapshot.placeOf(range) };
}
