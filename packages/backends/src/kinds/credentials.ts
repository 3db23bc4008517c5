// Reads the credentials that a backend's settings name.
import { readFileSync } from "node:fs";
import { placeOf } from "@terrace/download/internal";
import { codeOf, type Surroundings } from "@terrace/system";
import { invalidSettings } from "./settings.ts";

export { keptFresh, placeOf, refuseOwnValues } from "@terrace/download/internal";

/** The file that the setting or variable `name` points to. An error leaves the path out, as it may be the secret itself. */
export function readNamedFile(surroundings: Surroundings, name: string, path: string): Buffer {
  try {
    return readFileSync(placeOf(surroundings, path));
  } catch (thrown) {
    throw invalidSettings(`Cannot read the file that "${name}" names: ${codeOf(thrown)}.`);
  }
}

/** The same as text, without the byte order mark or the last line end that an editor may have added. */
export const readNamedText = (surroundings: Surroundings, name: string, path: string): string =>
  readNamedFile(surroundings, name, path).toString().trim();

export function decodeBase64(name: string, text: string): Buffer {
  if (!/^[A-Za-z0-9+/\s]+={0,2}\s*$/.test(text)) throw invalidSettings(`The setting "${name}" must be in base64.`);
  return Buffer.from(text, "base64");
}
