import { readVariablesFile } from "@terrace/config";
import type { Diagnostic } from "@terrace/diagnostics";
import { validateDraft } from "@terrace/engine/internal";
import { type Snapshot, variableFilesOf } from "../model/snapshot.ts";
import type { Problem } from "../results.ts";
import { withoutEchoes } from "./echoes.ts";
import { rememberingPool } from "./remembering-pool.ts";

/** What `validate` finds in a root module, and what it would find next once the errors of loading are mended. */
export async function problemsOf(snapshot: Snapshot, asksProviders: boolean): Promise<Problem[]> {
  const { tree, root, options } = snapshot;
  const providers = rememberingPool(snapshot.providers, asksProviders);
  const environment = { tree, providers, host: options.host, workspace: options.workspace };
  const all = [
    ...snapshot.diagnostics,
    ...variableFilesOf(root).flatMap((file) => readVariablesFile(file).diagnostics),
    ...withoutEchoes(await validateDraft(environment, await snapshot.schemas()), snapshot),
  ];
  return ((await root.installation.review?.(all, tree)) ?? all).map((diagnostic) => problemOf(diagnostic, snapshot));
}

function problemOf({ severity, summary, detail, range }: Diagnostic, snapshot: Snapshot): Problem {
  return { severity, summary, detail, place: range && snapshot.placeOf(range) };
}
