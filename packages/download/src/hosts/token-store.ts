import { existsSync, mkdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { readIfPresent, type Surroundings, writePrivateFile } from "@terrace/system";
import { type CliFiles, userDirectory } from "./cli-files.ts";
import { tellHelper } from "./credentials-helper.ts";
import { hostKey, readHostSettings } from "./settings.ts";

/** Where `login` keeps one host's token. */
export interface TokenStore {
  /** For a person: the file's path, or the helper's name. */
  readonly place: string;
  /** Why the stored token is not the one that requests will use, if that is so. */
  readonly overruled: string | undefined;
  /** Undefined forgets it. Gives whether anything may have changed. */
  put(token: string | undefined): Promise<boolean>;
}

const isRecord = (given: unknown): given is Record<string, unknown> =>
  typeof given === "object" && given !== null && !Array.isArray(given);

function readCredentials(path: string): { document: object; entries: [string, unknown][] } {
  const text = new TextDecoder().decode(readIfPresent(path)).trim() || "{}";
  try {
    const document: unknown = JSON.parse(text);
    const credentials = isRecord(document) && (document.credentials ?? {});
    if (isRecord(document) && isRecord(credentials)) return { document, entries: Object.entries(credentials) };
  } catch {
    // The parser's message would quote a token.
  }
  throw new Error(`${path} is not a JSON object of credentials`);
}

/**
 * The credentials helper, or else Terraform's `credentials.tfrc.json`, whose other entries are kept. `host` is a `hostKey`.
 * Failures are an `Error` whose message is a clause, as it is if the user wrote the host's token into another file.
 */
export function tokenStore(host: string, files: CliFiles, surroundings: Surroundings): TokenStore {
  const { environment } = surroundings;
  const directory = userDirectory(surroundings);
  const path = join(directory, "credentials.tfrc.json");
  const written = files.bodies.find(
    (body) => body.file.name !== path && readHostSettings({ ...files, bodies: [body] }, {}).tokens.has(host),
  );
  if (written) throw new Error(`${written.file.name} has a credentials block for it. Change or remove that yourself`);
  const { helper, tokens } = readHostSettings(files, {});
  const isInEnvironment = readHostSettings({ ...files, bodies: [] }, environment).tokens.has(host);
  const overruled = isInEnvironment ? "a TF_TOKEN_ variable gives another" : undefined;
  // A token that is in the file already would win over the helper's.
  if (helper && !tokens.has(host)) {
    const put = (token: string | undefined) => tellHelper(helper, host, token, surroundings).then(() => true);
    return { place: `the credentials helper "${helper.name}"`, overruled, put };
  }
  readCredentials(path);
  const isUnread = environment.TF_CLI_CONFIG_FILE || environment.TERRAFORM_CONFIG;
  return {
    place: path,
    overruled:
      overruled ?? (isUnread && isUnread !== path ? "TF_CLI_CONFIG_FILE names the only file that is read" : undefined),
    async put(token) {
      const { document, entries } = readCredentials(path);
      const others = entries.filter(([name]) => hostKey(name) !== host);
      if (token === undefined && others.length === entries.length) return false;
      const credentials = Object.fromEntries(token === undefined ? others : [...others, [host, { token }]]);
      mkdirSync(directory, { recursive: true });
      writePrivateFile(
        existsSync(path) ? realpathSync(path) : path,
        `${JSON.stringify({ ...document, credentials }, undefined, 2)}\n`,
      );
      return true;
    },
  };
}
