// What is given to `init` for a backend is often a credential, and a mistake can put it where a name belongs: a forgotten
// `address=` makes a URL with its password the name of a file or of a setting. So a name is quoted only if it looks like one.
import { readFileSync } from "node:fs";
import type { BackendKind } from "@terrace/backends";
import { didYouMean, type SourceFile } from "@terrace/diagnostics";
import { type Body, decodeSource, parse } from "@terrace/parser";
import { codeOf } from "@terrace/system";
import { quoteString, Type, typesEqual } from "@terrace/values";
import { failure, stopOnErrors } from "../call/failure.ts";
import type { Session } from "../call/session.ts";

const FILE_NAME = /^[\w ./\\~-]+\.(?:tfbackend|hcl|tfvars|tf|json|conf|config|cfg)$/;
const SETTING_NAME = /^\s*[a-z]+(?:[_-][a-z0-9]+)*\s*$/;

const unnamed = (at: number): string => `-backend-config number ${at + 1} (not shown, as it may hold a secret)`;

function parseSettings(session: Session, { name, text }: SourceFile): Body {
  session.secrets.addSettingsFile(name);
  const { body, diagnostics } = parse(text, name);
  stopOnErrors(diagnostics);
  return body;
}

/** `at` is its place among those that were given. */
export function readSettingsFile(session: Session, path: string, at: number): Body {
  let bytes: Buffer;
  try {
    bytes = readFileSync(session.onDisk(path));
  } catch (thrown) {
    const detail = FILE_NAME.test(path)
      ? `Cannot read ${path}: ${session.messageOf(thrown)}.`
      : `Cannot read ${unnamed(at)} as a file: ${codeOf(thrown)}. A single setting is written KEY=VALUE.`;
    throw failure("Failed to read backend configuration file", detail);
  }
  session.secrets.addSettingsFile(path);
  return parseSettings(session, decodeSource(bytes, path).file);
}

/** The text of one `-backend-config`: `KEY=VALUE`, a file's name, or nothing. */
export function readSettingsFlag(session: Session, { schema }: BackendKind, flag: string, at: number): Body {
  if (flag === "") return parseSettings(session, { name: "", text: "" });
  const [, name, text] = /^([^=]*)=(.*)$/s.exec(flag) ?? [];
  if (name === undefined || text === undefined) return readSettingsFile(session, flag, at);
  const type = schema.attributes.get(name.trim())?.type;
  if (!type) {
    // Base64 ends in equals signs.
    const detail =
      SETTING_NAME.test(name) && !/^=*$/.test(text)
        ? `This backend has no setting "${name}".${didYouMean(name, schema.attributes.keys())}`
        : `What comes before the equals sign in ${unnamed(at)} is no setting of this backend. Write KEY=VALUE.`;
    throw failure("Invalid backend configuration argument", detail);
  }
  const simple = [Type.string, Type.number, Type.bool].some((primitive) => typesEqual(primitive, type));
  return parseSettings(session, {
    name: `-backend-config=${name}`,
    text: `${name} = ${simple ? quoteString(text) : text}\n`,
  });
}
