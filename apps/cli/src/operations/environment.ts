import type { ModuleTree } from "@terrace/config";
import type { Environment } from "@terrace/engine";
import type { ProviderPool } from "@terrace/providers";
import type { Context } from "../command.ts";
import { nodeHost } from "../project/host.ts";
import { commandRunner } from "./run-command.ts";

/** What the engine needs from this process. */
export const environmentFor = (
  context: Context,
  { tree, workspace }: { readonly tree: ModuleTree; readonly workspace: string },
  providers: ProviderPool,
): Environment => ({
  tree,
  workspace,
  providers,
  host: nodeHost(context),
  signal: context.interrupts.signal,
  runCommand: commandRunner(context.interrupts.signal),
});
