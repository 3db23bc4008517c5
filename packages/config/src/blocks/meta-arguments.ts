import { type Diagnostic, error, span } from "@terrace/diagnostics";
import type { Attribute, Expression, ReferenceExpression } from "@terrace/parser";
import type { ProviderRef, Repetition } from "../model.ts";
import { staticList, staticReference, unquoted } from "./static-values.ts";

type Attributes = ReadonlyMap<string, Attribute>;

export function readRepetition(
  attributes: Attributes,
  enabled: Attribute | undefined,
  problems: Diagnostic[],
): Repetition | undefined {
  const count = attributes.get("count");
  const forEach = attributes.get("for_each");
  if (!count && !forEach && !enabled) return undefined;
  const conflict = (first: Attribute | undefined, second: Attribute | undefined, place: Attribute | undefined) => {
    if (!first || !second) return;
    const summary = `Invalid combination of "${first.name}" and "${second.name}"`;
    problems.push(
      error(summary, "Only one of count, for_each and enabled can decide a block's instances.", place?.nameRange),
    );
  };
  conflict(count, forEach, forEach);
  conflict(count, enabled, count);
  conflict(forEach, enabled, forEach);
  if (count) return { kind: "count", expression: count.expression };
  if (forEach) return { kind: "for_each", expression: forEach.expression };
  return enabled && { kind: "enabled", expression: enabled.expression };
}

export const readDependsOn = (attributes: Attributes, problems: Diagnostic[]): ReferenceExpression[] =>
  staticList(attributes.get("depends_on"), problems).flatMap((item) => staticReference(item, problems) ?? []);

/** Checks the name by which a module knows a provider. */
export function checkLocalName(name: string, range: Diagnostic["range"], problems: Diagnostic[]): void {
  if (/^[\p{L}\p{N}]+(-[\p{L}\p{N}]+)*$/u.test(name) && name === name.toLowerCase()) return;
  const detail = `"${name}" cannot be a provider's name. Use lower-case letters and digits, with single dashes between them.`;
  problems.push(error("Invalid provider local name", detail, range));
}

export function readProviderRef(
  given: Expression,
  allowsKey: boolean,
  problems: Diagnostic[],
): ProviderRef | undefined {
  const node = unquoted(given, problems);
  if (node.kind === "reference") {
    const [alias, key, ...more] = node.steps;
    if ((!alias || alias.kind === "attribute") && (!key || (allowsKey && key.kind === "index")) && more.length === 0) {
      checkLocalName(node.name, node, problems);
      return {
        name: node.name,
        alias: alias?.name,
        key: key?.kind === "index" ? key.key : undefined,
        range: span(given),
      };
    }
  }
  const forms = allowsKey ? "NAME, NAME.ALIAS or NAME.ALIAS[KEY]" : "NAME or NAME.ALIAS";
  problems.push(
    error("Invalid provider configuration reference", `A provider configuration is named here as ${forms}.`, given),
  );
  return undefined;
}

/** `aws` or `aws.east`. */
export const providerKey = ({ name, alias }: Pick<ProviderRef, "name" | "alias">): string =>
  alias ? `${name}.${alias}` : name;

/** The provider name that a resource type implies: `aws` for `aws_vpc`. */
export function impliedLocalName(type: string): string {
  const end = type.indexOf("_");
  return end < 0 ? type : type.slice(0, end);
}
