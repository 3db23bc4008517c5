import { join } from "node:path";
import { type Backend, type BackendKind, backendKind, localBackend, type StatePaths } from "@terrace/backends";
import { evaluateBody } from "@terrace/evaluator";
import type { Body } from "@terrace/parser";
import {
  deepMarks,
  EPHEMERAL,
  isWhollyKnown,
  parseJson,
  stringifyJson,
  unmarkDeep,
  type Value,
  valueFromJson,
  valueToJson,
} from "@terrace/values";
import { failure, stopOnErrors } from "../call/failure.ts";
import type { Session } from "../call/session.ts";
import { type Root, rootOf, scopeOf } from "../configuration/root.ts";
import { type BackendChoice, hashOfBlock, readBackendRecord } from "./backend-record.ts";
import { cipherFor } from "./encryption.ts";

/** Evaluates a backend block's body, which may use the root module's variables and locals. */
export function evaluateSettings(session: Session, configuration: Root, kind: BackendKind, body: Body): Value {
  const { value, diagnostics } = evaluateBody(body, kind.schema, scopeOf(session, configuration));
  stopOnErrors(diagnostics);
  return storableSettings(kind, value);
}

/** Settings are kept in the data directory and in saved plans, so they must be known and may not be ephemeral. */
export function storableSettings(kind: BackendKind, settings: Value): Value {
  const refuse = (detail: string) => failure("Invalid backend configuration", detail);
  if (deepMarks(settings) & EPHEMERAL)
    throw refuse(
      "A backend's settings are stored, so none may be ephemeral. Give a credential through the environment.",
    );
  if (!isWhollyKnown(settings)) throw refuse("The backend's settings must all be known before the plan.");
  return kind.conform(unmarkDeep(settings));
}

export const settingsText = (settings: Value): string => stringifyJson(valueToJson(settings));

/** A record may be OpenTofu's, which has other settings, so it is read by its own shape. */
function settingsOf({ type, settings }: BackendChoice): Value {
  return backendKind(type).conform(valueFromJson(parseJson(settings)));
}

export const sameBackend = (a: BackendChoice | undefined, b: BackendChoice | undefined): boolean =>
  a && b ? a.type === b.type && settingsText(settingsOf(a)) === settingsText(settingsOf(b)) : a === b;

/** The backend that `init` recorded, if it is still the configured one. Undefined stands for no backend block. */
export function chosenBackend(session: Session, configuration: Root | undefined): BackendChoice | undefined {
  const block = configuration?.tree.module.backend;
  const record = readBackendRecord(session);
  const needsInit = (reason: string) => failure("Backend initialization required", `${reason} Run "terrace init".`);
  if (!configuration || !block) {
    if (record)
      throw needsInit(`This directory was set up for a "${record.type}" backend, which is no longer configured.`);
    return undefined;
  }
  const kind = backendKind(block.type, block.range);
  if (!record) throw needsInit(`The "${block.type}" backend has not been set up in this directory.`);
  const settings = evaluateSettings(session, configuration, kind, block.body);
  const unchanged =
    record.hash === hashOfBlock(block.type, settings) ||
    sameBackend(record, { type: block.type, settings: settingsText(settings) });
  if (record.type !== block.type || !unchanged) throw needsInit("The backend's configuration has changed.");
  return { type: record.type, settings: record.settings };
}

/** Every state of the project is reached through this. No choice stands for the local backend. */
export async function openBackend(
  session: Session,
  choice: BackendChoice | undefined,
  paths?: StatePaths,
): Promise<Backend> {
  const type = choice?.type ?? "local";
  const backend = await session.timed(`backend "${type}": open`, async () => {
    const options = { ...paths, cipher: await cipherFor(session, "state"), ...session.surroundings };
    if (!choice) return localBackend(options);
    const journalDirectory = join(session.dataDirectory, "journals");
    return backendKind(type).open(settingsOf(choice), { ...options, journalDirectory });
  });
  return session.log ? (await import("../log/watch.ts")).watchedBackend(session.log, type, backend) : backend;
}

/** The backend, for calls that need nothing else of the configuration and so work without its modules. */
export async function backendOfDirectory(session: Session, paths?: StatePaths): Promise<Backend> {
  return openBackend(session, chosenBackend(session, await rootOf(session, /\b(backend|cloud)\b/)), paths);
}
