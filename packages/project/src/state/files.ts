import { readFileSync } from "node:fs";
import { decodePlan, type SavedPlan } from "@terrace/plan";
import { decodeState, type State } from "@terrace/state";
import { codeOf } from "@terrace/system";
import { failure } from "../call/failure.ts";
import type { Session } from "../call/session.ts";
import { refuseEncryption } from "./encryption.ts";

/** The bytes of a state or a plan that the user named. */
export function readNamedFile(session: Session, path: string): Buffer {
  refuseEncryption(session);
  try {
    return readFileSync(path && session.onDisk(path));
  } catch (thrown) {
    const advice =
      codeOf(thrown) === "EISDIR" ? " To work in another directory, put -chdir=DIR before the command." : "";
    throw failure("Failed to read the given file", `Cannot read ${path}: ${session.messageOf(thrown)}.${advice}`);
  }
}

export const readStateFile = async (session: Session, path: string): Promise<{ state: State }> => ({
  state: decodeState(readNamedFile(session, path).toString(), path),
});

export const readPlanFile = async (session: Session, path: string): Promise<{ saved: SavedPlan }> => ({
  saved: decodePlan(readNamedFile(session, path), path),
});
