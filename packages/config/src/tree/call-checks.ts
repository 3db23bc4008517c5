import { type Diagnostic, didYouMean, error, placeOf, warning } from "@terrace/diagnostics";
import { readAnyBody } from "@terrace/parser";
import { providerKey } from "../blocks/meta-arguments.ts";
import { providerAddressOf } from "../blocks/required-providers.ts";
import type { Module, ModuleCall, ModuleTree, ProviderBlock } from "../model.ts";

export function checkArguments(call: ModuleCall, { variables }: Module, problems: Diagnostic[]): void {
  for (const { name, default: fallback } of variables.values()) {
    if (fallback || call.arguments.has(name)) continue;
    problems.push(
      error(
        "Missing required argument",
        `The module's variable "${name}" has no default, so it must be set.`,
        call.range,
      ),
    );
  }
  for (const { name, nameRange } of call.arguments.values()) {
    if (!variables.has(name))
      problems.push(
        error(
          "Unsupported argument",
          `The module has no variable "${name}".${didYouMean(name, variables.keys())}`,
          nameRange,
        ),
      );
  }
}

/** An empty provider block in a called module is the old way to say that the caller may pass a configuration. */
function isPlaceholder({ body, forEach, version }: ProviderBlock): boolean {
  const { attributes, blocks } = readAnyBody(body, {});
  return attributes.size + blocks.length === 0 && !forEach && !version;
}

export function checkProviderPassing(tree: ModuleTree, call: ModuleCall, parent: Module, problems: Diagnostic[]): void {
  const { module } = tree;
  const passed = new Set(call.providers?.map(({ inChild }) => providerKey(inChild)));
  for (const { name, aliases } of module.requiredProviders.values()) {
    for (const key of aliases.map((alias) => providerKey({ name, alias }))) {
      if (passed.has(key)) continue;
      problems.push(
        error(
          "Missing required provider configuration",
          `The module needs ${key}. Pass it in providers = { ${key} = … }.`,
          call.range,
        ),
      );
    }
  }
  for (const { inChild, inParent } of call.providers ?? []) {
    const key = providerKey(inChild);
    const block = module.providers.get(key);
    const required = module.requiredProviders.get(inChild.name);
    const [wanted, given] = [providerAddressOf(module, inChild.name), providerAddressOf(parent, inParent.name)];
    if (block && !isPlaceholder(block)) {
      problems.push(
        error(
          "Cannot override provider configuration",
          `The module configures ${key} itself, at ${placeOf(block.range)}.`,
          inChild.range,
        ),
      );
    } else if (!block && !(required && (inChild.alias === undefined || required.aliases.includes(inChild.alias)))) {
      problems.push(
        warning(
          "Reference to undefined provider",
          `The module's required_providers block doesn't list ${key}.`,
          inChild.range,
        ),
      );
    } else if (wanted !== given) {
      problems.push(
        error(
          "Provider type mismatch",
          `In the module "${inChild.name}" is ${wanted}, but "${inParent.name}" here is ${given}.`,
          inChild.range,
        ),
      );
    }
  }
  checkOwnProviders(tree, problems);
}

function checkOwnProviders(tree: ModuleTree, problems: Diagnostic[]): void {
  const blocks = [...tree.module.providers.values()];
  for (const { range } of blocks.filter(isPlaceholder)) {
    problems.push(
      warning(
        "Redundant empty provider block",
        "List the provider in required_providers instead, with any configuration_aliases.",
        range,
      ),
    );
  }
  const own = blocks.find((block) => !isPlaceholder(block));
  for (let level: ModuleTree | undefined = tree; own && level?.call; level = level.parent) {
    const place = level.call.repetition?.expression ?? level.call.dependsOn[0];
    if (!place) continue;
    const detail = `The module configures a provider itself, at ${placeOf(own.range)}. Move that block to the root module, and pass the provider in.`;
    problems.push(error("Module is incompatible with count, for_each, and depends_on", detail, place));
    return;
  }
}
