// What signing in has in common, whoever the vendor is.
import { readFileSync } from "node:fs";
import { codeOf, homeOf, pathIn, type Surroundings } from "@terrace/system";
import { invalidSettings } from "./settings.ts";

const RENEW_EARLY_MS = 120_000;

/** A relative path starts in the working directory, and one with `~` in the home folder. */
export const placeOf = (surroundings: Surroundings, path: string): string =>
  /^~([/\\]|$)/.test(path) ? homeOf(surroundings) + path.slice(1) : pathIn(surroundings.workingDirectory, path);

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

/** For what a library takes only from the process. Going on would sign in with other settings than were asked for. */
export function refuseOwnValues({ environment }: Surroundings, variables: readonly string[]): void {
  const name = variables.find((name) => (environment[name] || "") !== (process.env[name] || ""));
  if (name) throw new Error(`for this way of signing in, ${name} must be the same as in the process's own environment`);
}

/** Keeps what `obtain` gives until shortly before `expires`, in milliseconds since 1970. A failure is not kept. */
export function keptFresh<Kept extends { readonly expires: number }>(obtain: () => Promise<Kept>): () => Promise<Kept> {
  let kept: Kept | undefined;
  return async () => {
    if (!kept || !(kept.expires - RENEW_EARLY_MS > Date.now())) kept = await obtain();
    return kept;
  };
}
