import { isQueryFile } from "@terrace/config/internal";
import { stopOnErrors } from "../call/failure.ts";
import type { Session } from "../call/session.ts";
import { type Configuration, readConfiguration, rootDirectoryOf } from "./load.ts";
import { readDirectory } from "./modules.ts";

export const readQueryFiles = (session: Session, directory = rootDirectoryOf(session) ?? ".") =>
  readDirectory(session, directory, directory, isQueryFile);

/** The configuration, with what its query files declare in the root module. Throws its errors. */
export async function readWithQueries(session: Session): Promise<Configuration> {
  const { files, diagnostics } = await readQueryFiles(session);
  stopOnErrors(diagnostics);
  return readConfiguration(session, undefined, undefined, files);
}
