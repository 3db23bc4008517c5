import { type CliFiles, readCliFiles } from "@terrace/download";
import type { Session } from "../call/session.ts";

const read = new WeakMap<Session, CliFiles>();

/** The user's CLI configuration. A call reads it once, when its modules or its providers first need it. */
export function cliFilesOf(session: Session): CliFiles {
  const { workingDirectory, environment } = session.surroundings;
  const files = read.get(session) ?? readCliFiles(environment, { workingDirectory });
  read.set(session, files);
  return files;
}
