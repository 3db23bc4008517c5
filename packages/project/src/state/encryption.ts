import type { Cipher } from "@terrace/backends";
import type { Module } from "@terrace/config";
import type { Diagnostic } from "@terrace/diagnostics";
import type { Encryption } from "@terrace/encryption";
import { type Body, parse } from "@terrace/parser";
import { stopOnErrors } from "../call/failure.ts";
import type { Session } from "../call/session.ts";
import { type Root, rootOf, scopeOf } from "../configuration/root.ts";

const VARIABLE = "TF_ENCRYPTION";

const opened = new WeakMap<Root, Promise<Encryption>>();

const settingIn = ({ surroundings }: Session): string => surroundings.environment[VARIABLE]?.trim() ?? "";

/** The configuration's blocks, and then the environment's. */
function bodiesOf(session: Session, { encryption = [] }: Module): Body[] {
  const [text, bodies] = [settingIn(session), encryption.map(({ body }) => body)];
  if (text === "") return bodies;
  const name = text.startsWith("{") ? `${VARIABLE}.json` : VARIABLE;
  session.secrets.addSettingsFile(name);
  const { body, diagnostics } = parse(text, name);
  stopOnErrors(diagnostics);
  return [...bodies, body];
}

/** What is wrong with the settings, as far as that shows without the variables' values or any key. */
export async function encryptionFaults(session: Session, module: Module): Promise<Diagnostic[]> {
  const bodies = bodiesOf(session, module);
  return bodies.length > 0 ? (await import("@terrace/encryption")).checkEncryption(bodies) : [];
}

/** Every state and plan is read and written through this. Undefined if nothing asks for encryption. */
export async function encryptionOf(session: Session): Promise<Encryption | undefined> {
  const root = await rootOf(session, settingIn(session) ? undefined : /\bencryption\b/);
  const bodies = root ? bodiesOf(session, root.tree.module) : [];
  if (!root || bodies.length === 0) return undefined;
  const open = async (): Promise<Encryption> => {
    const { openEncryption } = await import("@terrace/encryption");
    const encryption = openEncryption(bodies, { scope: scopeOf(session, root), ...session.surroundings });
    // A saved plan's configuration is opened after the folder's, and has the same warnings.
    session.report(
      encryption.warnings.filter(({ summary }) => !session.warnings.some((seen) => seen.summary === summary)),
    );
    return encryption;
  };
  if (!opened.has(root)) opened.set(root, open());
  return opened.get(root);
}

export const cipherFor = async (session: Session, kind: "state" | "plan"): Promise<Cipher | undefined> =>
  (await encryptionOf(session))?.[kind]();
