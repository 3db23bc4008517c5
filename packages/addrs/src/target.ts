import type { ReferenceExpression } from "@terrace/parser";
import { AddressReader, addressExpression, invalidAddress, type KeyOf } from "./address-reader.ts";
import { compareModuleInstances, formatModuleInstance, type ModuleInstance } from "./module.ts";
import { formatResourceInstance, type ResourceInstance, type ResourceMode } from "./resource.ts";

/** A module or a resource, as `-target` and `moved` name them. With no last key, it means every instance. */
export type Target =
  { readonly kind: "module"; readonly module: ModuleInstance } | ({ readonly kind: "resource" } & ResourceInstance);

/** The text that `parseTarget` reads back. */
export const formatTarget = (target: Target): string =>
  target.kind === "module" ? formatModuleInstance(target.module) : formatResourceInstance(target);

/** Whether a target covers an instance. Only its last key may be left out to mean all. */
export function targetContains(target: Target, instance: ResourceInstance): boolean {
  if (target.kind === "module") {
    return target.module.every(({ name, key }, depth) => {
      const step = instance.module[depth];
      return step?.name === name && (step.key === key || (key === undefined && depth === target.module.length - 1));
    });
  }
  return (
    target.name === instance.name &&
    target.type === instance.type &&
    target.mode === instance.mode &&
    (target.key === undefined || target.key === instance.key) &&
    compareModuleInstances(target.module, instance.module) === 0
  );
}

function readMode(reader: AddressReader): ResourceMode {
  if (reader.skip("data")) return "data";
  if (reader.skip("ephemeral")) return "ephemeral";
  reader.skip("resource");
  return "managed";
}

/** Reads an address written in a configuration. `keyOf` gives keys that are not literals. Throws `DiagnosticError`. */
export function targetFromExpression(expression: ReferenceExpression, keyOf?: KeyOf): Target {
  const reader = new AddressReader(expression, keyOf);
  const module = reader.modules();
  if (reader.done) return { kind: "module", module };
  const isAction = reader.peekName() === "action";
  const mode = readMode(reader);
  const type = reader.name("a resource type and name");
  const name = reader.name("a resource name after the type");
  const key = reader.key();
  reader.end(
    isAction
      ? "This names an action, but a resource or a module is needed. To run an action, use -invoke."
      : "An address ends with the resource's name or instance key.",
  );
  return { kind: "resource", module, mode, type, name, key };
}

/** Reads the address of a module or a resource. Throws `DiagnosticError`. */
export const parseTarget = (text: string): Target =>
  targetFromExpression(addressExpression(text, "aws_instance.web[0] or module.network"));

/** Reads the address of a resource instance. Throws `DiagnosticError`. */
export function parseResourceInstance(text: string): ResourceInstance {
  const expression = addressExpression(text, "aws_instance.web[0]");
  const target = targetFromExpression(expression);
  if (target.kind === "module") throw invalidAddress("This names a module, but a resource is needed.", expression);
  const { module, mode, type, name, key } = target;
  return { module, mode, type, name, key };
}

/** Reads the address of a module instance; empty text is the root. Throws `DiagnosticError`. */
export function parseModuleInstance(text: string): ModuleInstance {
  if (text === "") return [];
  const reader = new AddressReader(addressExpression(text, "module.network[0]"));
  const module = reader.modules();
  reader.end('Each part of a module\'s address starts with "module".');
  return module;
}
