import { formatModulePath, formatResource, type Resource } from "@terrace/addrs";
import { type Diagnostic, didYouMean, error, type Range } from "@terrace/diagnostics";
import type { ModuleTree, ResourceBlock } from "../model.ts";

const moduleName = ({ path }: ModuleTree): string => (path.length === 0 ? "The root module" : formatModulePath(path));

const NOUNS = { variable: "input variable", local: "local value", module: "module" };

export function undeclared(kind: keyof typeof NOUNS, name: string, tree: ModuleTree, range: Range): Diagnostic {
  const { variables, locals, calls } = tree.module;
  const names = { variable: variables, local: locals, module: calls }[kind].keys();
  const detail = `${moduleName(tree)} declares no ${NOUNS[kind]} named "${name}".${didYouMean(name, names)}`;
  return error(`Reference to undeclared ${NOUNS[kind]}`, detail, range);
}

export function undeclaredResource(resource: Resource, tree: ModuleTree, range: Range): Diagnostic {
  if (resource.mode === "managed" && resource.type === "action")
    return error("Invalid reference", "An action has no value. Only an action_trigger block can name one.", range);
  const name = formatResource(resource);
  const twin = [...tree.module.resources.values()].find(
    (other) => other.type === resource.type && other.name === resource.name,
  );
  const advice = twin ? ` Did you mean "${formatResource(twin)}"?` : didYouMean(name, tree.module.resources.keys());
  return error("Reference to undeclared resource", `${moduleName(tree)} does not declare ${name}.${advice}`, range);
}

export function missingInstanceKey(block: ResourceBlock, range: Range): Diagnostic {
  const name = formatResource(block);
  const key = block.repetition?.kind === "count" ? "count.index" : "each.key";
  const detail = `${name} uses ${block.repetition?.kind}, so choose an instance before its attribute, as in ${name}[${key}].`;
  return error("Missing resource instance key", detail, range);
}

export function unexpectedInstanceKey(block: ResourceBlock, range: Range): Diagnostic {
  const detail = `${formatResource(block)} uses neither count nor for_each, so it has one instance. Remove the key in brackets.`;
  return error("Unexpected resource instance key", detail, range);
}

export function countAttribute(block: ResourceBlock, range: Range): Diagnostic {
  const detail = `A resource has no "count" attribute. To count its instances, write length(${formatResource(block)}).`;
  return error("Invalid resource count attribute", detail, range);
}

export function scopedToCheck(block: ResourceBlock, range: Range): Diagnostic {
  const detail = `${formatResource(block)} belongs to the check "${block.check}", and can be used only inside it.`;
  return error("Reference to scoped resource", detail, range);
}

export const selfOutOfPlace = (range: Range): Diagnostic =>
  error('Invalid "self" reference', '"self" has a meaning only in a provisioner or a postcondition.', range);

export const countOutOfPlace = (range: Range): Diagnostic =>
  error(
    'Reference to "count" in non-counted context',
    'count.index has a meaning only in the arguments of a block that sets "count". To use it inside a module, pass it in as a variable.',
    range,
  );

export const eachOutOfPlace = (range: Range): Diagnostic =>
  error(
    'Reference to "each" in context without for_each',
    'each.key and each.value have a meaning only in the arguments of a block that sets "for_each". To use them inside a module, pass them in as variables.',
    range,
  );

export function unknownMember(object: string, name: string, members: readonly string[], range: Range): Diagnostic {
  const detail = `"${object}" has no attribute "${name}". It has: ${members.join(", ")}.${didYouMean(name, members)}`;
  return error(`Invalid "${object}" attribute`, detail, range);
}

export const dependsOnAttribute = (range: Range): Diagnostic =>
  error("Invalid depends_on reference", "depends_on takes whole objects, not their attributes.", range);
