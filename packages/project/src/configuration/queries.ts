import type { ProviderAddress } from "@terrace/addrs";
import { loadModule, type ModuleTree } from "@terrace/config";
import { isQueryFile, providerUsers } from "@terrace/config/internal";
import { stopOnErrors } from "../call/failure.ts";
import type { Session } from "../call/session.ts";
import { fileOptions } from "./file-options.ts";
import { type Configuration, readConfiguration, rootDirectoryOf } from "./load.ts";
import { readDirectory } from "./modules.ts";

const readQueryFiles = (session: Session, directory = rootDirectoryOf(session) ?? ".") =>
  readDirectory(session, directory, directory, isQueryFile);

/** The configuration, with what its query files declare in the root module. Throws its errors. */
export async function readWithQueries(session: Session): Promise<Configuration> {
  const { files, diagnostics } = await readQueryFiles(session);
  stopOnErrors(diagnostics);
  return readConfiguration(session, undefined, undefined, files);
}

/** The providers that the query files name, or none if they have errors, which are left for a query to report. */
export async function providersOfQueries(session: Session, { module }: ModuleTree): Promise<ProviderAddress[]> {
  const { files } = await readQueryFiles(session);
  if (files.length === 0) return [];
  const loaded = loadModule(module.files, fileOptions(session), files);
  if (loaded.diagnostics.some(({ severity }) => severity === "error")) return [];
  return [...providerUsers(loaded.module), ...loaded.module.providers.values()].map(
    ({ providerAddress }) => providerAddress,
  );
}
