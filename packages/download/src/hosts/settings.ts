import { type Diagnostic, error } from "@terrace/diagnostics";
import { evaluateExpression } from "@terrace/evaluator";
import { type Block, splitBody } from "@terrace/parser";
import type { Environment } from "@terrace/system";
import { isMapping, isSequence, toPlain, type Value } from "@terrace/values";
import { type CliFiles, objectSetting, refuseCliFaults } from "./cli-files.ts";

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

const textOf = (value: Value): string | undefined => (value.kind === "string" ? value.value : undefined);

/** A dot is written `_` in the variable's name, and a dash may be written `__`. */
const tokensInEnvironment = (environment: Environment): [string, string][] =>
  Object.entries(environment).flatMap(([name, token]): [string, string][] => {
    const host = /^TF_TOKEN_(.+)$/.exec(name)?.[1]?.replaceAll("__", "-").replaceAll("_", ".");
    return host && token ? [[hostKey(host), token]] : [];
  });

/** Throws `DiagnosticError`. */
export function readHostSettings({ bodies }: CliFiles, environment: Environment): HostSettings {
  const problems: Diagnostic[] = [];
  function argument(block: Block, name: string, fits: (value: Value) => boolean): Value | undefined {
    const attribute = splitBody(block.body, { attributes: [name] }).attributes.get(name);
    const value = attribute && evaluateExpression(attribute.expression).value;
    if (value && !fits(value)) problems.push(error(`"${name}" has the wrong type`, "", attribute));
    return value;
  }

  const [tokens, services] = [new Map<string, string>(), new Map<string, Record<string, unknown>>()];
  let helper: CredentialsHelper | undefined;
  for (const body of bodies) {
    const content = splitBody(body, {
      blocks: { credentials: ["host"], host: ["name"], credentials_helper: ["name"] },
    });
    problems.push(...content.diagnostics);
    for (const block of content.blocks) {
      const [label = ""] = block.labels;
      if (block.type === "credentials") {
        const token = argument(block, "token", ({ kind }) => kind === "string");
        if (token?.kind === "string") tokens.set(hostKey(label), token.value);
      } else if (block.type === "host") {
        const given = objectSetting(block.body, "services", problems);
        if (given && !isMapping(given.value)) problems.push(error('"services" has the wrong type', "", given.range));
        const entries = given && isMapping(given.value) ? [...given.value.entries] : [];
        services.set(hostKey(label), Object.fromEntries(entries.map(([id, service]) => [id, toPlain(service)])));
      } else {
        const args = argument(block, "args", isSequence);
        helper = { name: label, args: args && isSequence(args) ? args.items.flatMap((arg) => textOf(arg) ?? []) : [] };
      }
    }
  }
  refuseCliFaults(problems);
  return { tokens: new Map([...tokens, ...tokensInEnvironment(environment)]), services, helper };
}
