import { BUILT_IN_PROVIDER } from "@terrace/addrs";
import { loadModule, type ModuleTree } from "@terrace/config";
import { providerUsers } from "@terrace/config/internal";
import { hasErrors } from "@terrace/diagnostics";
import { LOCK_FILE, locksFor, type Requirements, readLockFile } from "@terrace/providers/node";
import type { Session } from "../call/session.ts";
import { fileOptions } from "../configuration/file-options.ts";
import { readQueryFiles } from "../configuration/queries.ts";

/**
 * The plugins that a root module names once its query files are added. Terraform does not lock those, so a lock file that
 * must be kept may lack them. Errors in the files are left for a query to report, and then too only what is locked counts.
 */
export async function pluginsForQueries(
  session: Session,
  root: ModuleTree,
  keepLockFile: boolean,
): Promise<Requirements> {
  const { files } = await readQueryFiles(session);
  if (files.length === 0) return new Map();
  const { module, diagnostics } = loadModule(root.module.files, fileOptions(session), files);
  const { workingDirectory } = session.surroundings;
  const locks = keepLockFile || hasErrors(diagnostics) ? readLockFile(LOCK_FILE, { workingDirectory }) : undefined;
  const addresses = [...providerUsers(module), ...module.providers.values()]
    .map(({ providerAddress }) => providerAddress)
    .filter((address) => address !== BUILT_IN_PROVIDER && (!locks || locksFor(locks, address).length > 0));
  return new Map(addresses.map((address) => [address, { dialect: "provider", terms: [] }]));
}
