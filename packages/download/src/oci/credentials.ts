import { join } from "node:path";
import { type Diagnostic, error } from "@terrace/diagnostics";
import { homeOf, pathIn, readIfPresent, type Surroundings, start } from "@terrace/system";
import { type CliFiles, refuseCliFaults } from "../hosts/cli-files.ts";
import { isFields, itemsOf, sectionsOf } from "../hosts/sections.ts";

/** What proves a user to an OCI registry. Each is empty if it is not known. */
export interface OciLogin {
  readonly username?: string | undefined;
  readonly password?: string | undefined;
  readonly accessToken?: string | undefined;
  readonly refreshToken?: string | undefined;
}

/** A login, or the helper that has it, for the repositories under `scope`. An empty scope covers every registry. */
interface Candidate extends OciLogin {
  readonly scope: string;
  readonly helper?: string | undefined;
}

const textOf = (data: unknown): string | undefined => (typeof data === "string" && data ? data : undefined);
const entriesOf = (data: unknown) => Object.entries(isFields(data) ? data : {});

/** Docker writes some hosts as URLs, whose paths mean nothing, and has three names for its own registry. */
const scopeOf = (key: string): string =>
  key.replace(/^https?:\/\/([^/]*).*/, "$1").replace(/^(index|registry-1)\.docker\.io/, "docker.io");

function usualFiles(surroundings: Surroundings): string[] {
  const { XDG_RUNTIME_DIR, XDG_CONFIG_HOME, DOCKER_CONFIG } = surroundings.environment;
  const home = homeOf(surroundings);
  const first = process.platform === "linux" ? XDG_RUNTIME_DIR : join(home, ".config");
  return [
    ...[first, XDG_CONFIG_HOME || join(home, ".config")].flatMap((root) =>
      root ? join(root, "containers/auth.json") : [],
    ),
    join(DOCKER_CONFIG || join(home, ".docker"), "config.json"),
    join(home, ".dockercfg"),
  ];
}

function readDockerFile(path: string): Record<string, unknown> {
  const text = new TextDecoder().decode(readIfPresent(path));
  try {
    return Object(JSON.parse(text.trim() || "{}"));
  } catch {
    // The parser's message would quote a password.
    throw new Error(`${path} is not valid JSON`);
  }
}

function inDockerFile(path: string): Candidate[] {
  const { auths, credHelpers, credsStore } = readDockerFile(path);
  const written = entriesOf(auths).flatMap(([key, entry]) => {
    const { auth, identitytoken, registrytoken } = Object(entry);
    const [username, ...password] = Buffer.from(textOf(auth) ?? "", "base64")
      .toString()
      .split(":");
    const tokens = { refreshToken: textOf(identitytoken), accessToken: textOf(registrytoken) };
    // An entry with nothing in it says that a helper has the login.
    const isEmpty = !username && !tokens.refreshToken && !tokens.accessToken;
    return isEmpty ? [] : { scope: scopeOf(key), username, password: password.join(":"), ...tokens };
  });
  const helpers = entriesOf(credHelpers).map(([key, name]) => ({ scope: scopeOf(key), helper: textOf(name) }));
  return [...written, ...helpers, ...(credsStore ? [{ scope: "", helper: textOf(credsStore) }] : [])];
}

/** In the order in which they win among those of one scope. */
function candidates({ bodies }: CliFiles, surroundings: Surroundings): Candidate[] {
  const problems: Diagnostic[] = [];
  const own = bodies
    .flatMap((body) => sectionsOf(body, "oci_credentials", problems))
    .map(({ label, fields, range }) => {
      const [username, password] = [textOf(fields.username), textOf(fields.password)];
      const [accessToken, refreshToken] = [textOf(fields.access_token), textOf(fields.refresh_token)];
      const helper = textOf(fields.docker_credentials_helper);
      if ([username && password, accessToken || refreshToken, helper].filter(Boolean).length !== 1) {
        problems.push(error("oci_credentials needs one of a username and password, tokens, or a helper", "", range));
      }
      return { scope: scopeOf(label), username, password, accessToken, refreshToken, helper };
    });
  refuseCliFaults(problems);
  const defaults = bodies.flatMap(itemsOf).find(({ name }) => name === "oci_default_credentials")?.data;
  const { discover_ambient_credentials: discovers, docker_style_config_files: named, ...rest } = Object(defaults);
  const files = discovers === false ? [] : Array.isArray(named) ? named.map(String) : usualFiles(surroundings);
  const helper = textOf(rest.docker_credentials_helper);
  const found = files.flatMap((path) => inDockerFile(pathIn(surroundings.workingDirectory, path)));
  return [...own, ...(helper ? [{ scope: "", helper }] : []), ...found];
}

/** What it prints is never shown. */
async function askHelper(name: string, host: string, surroundings: Surroundings): Promise<OciLogin> {
  const program = `docker-credential-${name}`;
  try {
    if (/[/\\]/.test(name)) throw new Error("it is a path");
    const { child, ended } = start(program, ["get"], { ...surroundings, takesInput: true });
    child.stdin?.on("error", () => {}).end(`https://${host}`);
    const output = Buffer.concat(await child.stdout.toArray()).toString();
    if ((await ended).status !== 0 && output.includes("credentials not found")) return {};
    const { Username, Secret } = JSON.parse(output);
    return Username === "<token>"
      ? { refreshToken: textOf(Secret) }
      : { username: textOf(Username), password: textOf(Secret) };
  } catch {
    throw new Error(`${program} could not be run, or failed for ${host}`);
  }
}

/** The login whose scope fits a repository most closely, from the CLI configuration or from the files of Docker and Podman. */
export async function ociLoginFor(
  host: string,
  repository: string,
  files: CliFiles,
  surroundings: Surroundings,
): Promise<OciLogin> {
  const name = `${scopeOf(host)}/${repository}/`;
  const [best] = candidates(files, surroundings)
    .filter(({ scope }) => scope === "" || name.startsWith(`${scope}/`))
    .sort((a, b) => b.scope.length - a.scope.length);
  return best?.helper ? askHelper(best.helper, host, surroundings) : (best ?? {});
}
