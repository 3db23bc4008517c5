import { impliedProvider, type ProviderAddress, parseConstraints, parseProviderAddress } from "@terrace/addrs";
import { type Diagnostic, didYouMean, error, span, warning } from "@terrace/diagnostics";
import { type Attribute, type Block, type Expression, readAttributes } from "@terrace/parser";
import type { RequiredProvider, Settings } from "../model.ts";
import { attempt, collect } from "../report.ts";
import { checkLocalName, readProviderRef } from "./meta-arguments.ts";
import { constantString, plainText, staticList } from "./static-values.ts";

const FIELDS = ["source", "version", "configuration_aliases"];

/**
 * The provider that a local name means in a module: the one in `required_providers`, or else the one that it implies.
 */
export const providerAddressOf = (module: Pick<Settings, "requiredProviders">, localName: string): ProviderAddress =>
  module.requiredProviders.get(localName)?.address ?? impliedProvider(localName);

export function readProviderConstraints(expression: Expression, problems: Diagnostic[]): string | undefined {
  if (expression.kind === "literal" && expression.value === null) return undefined;
  const text = constantString({ name: "version", expression }, problems);
  return text !== undefined && attempt(() => parseConstraints(text, "provider"), expression, problems)
    ? text
    : undefined;
}

export function readRequiredProviders(block: Block, problems: Diagnostic[]): RequiredProvider[] {
  const entries = Array.from(collect(readAttributes(block.body), problems).attributes.values(), (entry) =>
    readEntry(entry, problems),
  );
  const names = new Map<ProviderAddress, string>();
  for (const { name, address, range } of entries) {
    const first = names.get(address);
    if (first === undefined) names.set(address, name);
    else
      problems.push(
        warning("Duplicate required provider", `${address} is already required under the name "${first}".`, range),
      );
  }
  return entries;
}

function readEntry({ name, nameRange, expression }: Attribute, problems: Diagnostic[]): RequiredProvider {
  checkLocalName(name, nameRange, problems);
  const range = span(expression);
  // Before Terraform 0.13, an entry was only a version constraint.
  if (expression.kind !== "object") {
    return {
      name,
      address: impliedProvider(name),
      constraints: readProviderConstraints(expression, problems),
      aliases: [],
      range,
    };
  }
  const fields = new Map<string, Expression>();
  for (const { key, value } of expression.items) {
    const field = plainText(key) ?? "";
    if (FIELDS.includes(field)) fields.set(field, value);
    else
      problems.push(
        error(
          "Invalid required_providers object",
          `An entry can set only ${FIELDS.join(", ")}.${didYouMean(field, FIELDS)}`,
          key,
        ),
      );
  }
  const [source, version, aliases] = FIELDS.map((field) => fields.get(field));
  return {
    name,
    address: (source && readSource(source, problems)) ?? impliedProvider(name),
    constraints: version && readProviderConstraints(version, problems),
    aliases: aliases ? readAliases(name, aliases, problems) : [],
    range,
  };
}

function readSource(expression: Expression, problems: Diagnostic[]): ProviderAddress | undefined {
  const text = constantString({ name: "source", expression }, problems);
  return text === undefined ? undefined : attempt(() => parseProviderAddress(text), expression, problems);
}

function readAliases(name: string, expression: Expression, problems: Diagnostic[]): string[] {
  return staticList({ name: "configuration_aliases", expression }, problems).flatMap((item) => {
    const reference = readProviderRef(item, false, problems);
    if (reference && reference.name !== name) {
      problems.push(
        error("Invalid configuration_aliases value", `An alias of this provider is written ${name}.ALIAS.`, item),
      );
    }
    return reference?.alias ?? [];
  });
}
