import { type Diagnostic, error, span, warning } from "@terrace/diagnostics";
import { type Block, type BodyShape, isIdentifier, splitBody } from "@terrace/parser";
import type { ProviderBlock, Settings } from "../model.ts";
import { collect } from "../report.ts";
import { type Declaration, invalidName, mergedBody, refuseReserved, withEscaped } from "./declaration.ts";
import { checkLocalName } from "./meta-arguments.ts";
import { providerAddressOf, readProviderConstraints } from "./required-providers.ts";
import { constantString } from "./static-values.ts";

const RESERVED = ["count", "depends_on", "source"];
export const SHAPE: BodyShape = {
  attributes: ["alias", "version", "for_each", ...RESERVED],
  blocks: { lifecycle: [], locals: [], _: [] },
};

/** Errors are left for `readProvider` to report. */
export const aliasOf = (block: Block): string | undefined =>
  constantString(splitBody(block.body, SHAPE).attributes.get("alias"), []);

export function readProvider(declaration: Declaration, settings: Settings, problems: Diagnostic[]): ProviderBlock {
  const { block } = declaration;
  const name = block.labels[0] ?? "";
  checkLocalName(name, block.header, problems);
  const { attributes, blocks, rest } = collect(splitBody(mergedBody(declaration, problems), SHAPE), problems);
  refuseReserved(blocks, ["lifecycle", "locals"], "provider", problems);
  for (const { name: argument, nameRange } of attributes.values()) {
    if (!RESERVED.includes(argument)) continue;
    problems.push(
      error("Reserved argument name in provider block", `A provider block cannot set "${argument}".`, nameRange),
    );
  }

  const alias = constantString(attributes.get("alias"), problems);
  if (alias !== undefined && !isIdentifier(alias)) {
    problems.push(invalidName("Invalid provider configuration alias", attributes.get("alias")?.expression));
  }
  const forEach = attributes.get("for_each")?.expression;
  if (forEach && alias === undefined) {
    problems.push(
      error(
        'Alias required when using "for_each"',
        "A provider's default configuration has exactly one instance.",
        forEach,
      ),
    );
  }
  const version = attributes.get("version");
  const constraints = version && readProviderConstraints(version.expression, problems);
  if (version) {
    const summary = "Version constraints inside provider configuration blocks are deprecated";
    problems.push(warning(summary, "Move this constraint to the required_providers block.", version.expression));
  }
  return {
    name,
    alias,
    range: block.header,
    body: withEscaped(rest, blocks, problems),
    forEach,
    providerAddress: providerAddressOf(settings, name),
    version: version && constraints !== undefined ? { constraints, range: span(version) } : undefined,
  };
}
