import { promises, readFileSync } from "node:fs";
import { decodePlan, isPlanFile, type SavedPlan } from "@terrace/plan";
import { decodeState, type State } from "@terrace/state";
import { codeOf } from "@terrace/system";
import { failure } from "../call/failure.ts";
import type { Session } from "../call/session.ts";
import { cipherFor } from "./encryption.ts";

/** The bytes of a state or a plan that the user named. */
export function readNamedFile(session: Session, path: string): Buffer {
  try {
    return readFileSync(path && session.onDisk(path));
  } catch (thrown) {
    const advice =
      codeOf(thrown) === "EISDIR" ? " To work in another directory, put -chdir=DIR before the command." : "";
    throw failure("Failed to read the given file", `Cannot read ${path}: ${session.messageOf(thrown)}.${advice}`);
  }
}

async function encryptedKind(bytes: Buffer): Promise<"state" | "plan" | undefined> {
  return bytes.includes('"encryption_version"') ? (await import("@terrace/encryption")).envelopeKind(bytes) : undefined;
}

/** Whether a file is a plan, encrypted or not, and so not a state. */
export const holdsPlan = async (bytes: Buffer): Promise<boolean> =>
  isPlanFile(bytes) || (await encryptedKind(bytes)) === "plan";

/** Whether there is a plan at a path. */
export const isSavedPlan = async (session: Session, path: string): Promise<{ isPlan: boolean }> => ({
  isPlan: await promises.readFile(session.onDisk(path)).then(holdsPlan, () => false),
});

/** A state that the user hands in. It may be plain also where stored ones are encrypted, as `state pull` gives it so. */
export async function stateIn(session: Session, bytes: Buffer, name: string): Promise<State> {
  const cipher = (await encryptedKind(bytes)) && (await cipherFor(session, "state"));
  return decodeState(cipher ? (await cipher.open(bytes, name)).content : bytes, name);
}

/** A plan is decrypted by the folder's settings, as its own are inside it. */
export async function planIn(session: Session, bytes: Buffer, name: string): Promise<SavedPlan> {
  const cipher = await cipherFor(session, "plan");
  if (cipher) return decodePlan((await cipher.open(bytes, name)).content, name);
  if (isPlanFile(bytes) || (await encryptedKind(bytes)) !== "plan") return decodePlan(bytes, name);
  throw failure(
    "Failed to load the plan file",
    `${name} is encrypted, and no encryption is set up for plans. Is TF_ENCRYPTION missing?`,
  );
}

export const readStateFile = async (session: Session, path: string): Promise<{ state: State }> => ({
  state: await stateIn(session, readNamedFile(session, path), path),
});

export const readPlanFile = async (session: Session, path: string): Promise<{ saved: SavedPlan }> => ({
  saved: await planIn(session, readNamedFile(session, path), path),
});
