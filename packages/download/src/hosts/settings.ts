import { type Diagnostic, error } from "@terrace/diagnostics";
import type { Environment } from "@terrace/system";
import { type CliFiles, refuseCliFaults } from "./cli-files.ts";
import { isFields, type Section, sectionsOf } from "./sections.ts";

export interface CredentialsHelper {
  readonly name: string;
  readonly args: readonly string[];
}

/** What the environment and the CLI configuration say about hosts, by `hostKey`. */
export interface HostSettings {
  readonly tokens: ReadonlyMap<string, string>;
  /** From `host` blocks, which take the place of discovery. */
  readonly services: ReadonlyMap<string, Readonly<Record<string, unknown>>>;
  readonly helper: CredentialsHelper | undefined;
}

/** One spelling for each host: lower case, Punycode, and no default port. */
export const hostKey = (host: string): string =>
  URL.canParse(`https://${host}`) ? new URL(`https://${host}`).host : host;

const isText = (data: unknown): data is string => typeof data === "string";
const isTexts = (data: unknown): data is string[] => Array.isArray(data) && data.every(isText);

/** A dot is written `_` in the variable's name, and a dash may be written `__`. */
const tokensInEnvironment = (environment: Environment): [string, string][] =>
  Object.entries(environment).flatMap(([name, token]): [string, string][] => {
    const host = /^TF_TOKEN_(.+)$/.exec(name)?.[1]?.replaceAll("__", "-").replaceAll("_", ".");
    return host && token ? [[hostKey(host), token]] : [];
  });

/** Throws `DiagnosticError`. */
export function readHostSettings({ bodies }: CliFiles, environment: Environment): HostSettings {
  const problems: Diagnostic[] = [];
  const sections = (type: string): Section[] => bodies.flatMap((body) => sectionsOf(body, type, problems));
  function field<T>({ fields, range }: Section, name: string, fits: (data: unknown) => data is T): T | undefined {
    const data = fields[name];
    if (fits(data)) return data;
    if (data !== undefined) problems.push(error(`"${name}" has the wrong type`, "", range));
    return undefined;
  }

  const tokens = sections("credentials").flatMap((section): [string, string][] => {
    const token = field(section, "token", isText);
    return token === undefined ? [] : [[hostKey(section.label), token]];
  });
  const services = new Map(sections("host").map((one) => [hostKey(one.label), field(one, "services", isFields) ?? {}]));
  const last = sections("credentials_helper").at(-1);
  const helper = last && { name: last.label, args: field(last, "args", isTexts) ?? [] };
  refuseCliFaults(problems);
  return { tokens: new Map([...tokens, ...tokensInEnvironment(environment)]), services, helper };
}
