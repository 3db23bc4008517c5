import { type Diagnostic, didYouMean, error } from "@terrace/diagnostics";
import { checkRootOutputs } from "./blocks/output.ts";
import type { Module } from "./model.ts";

/** The backends of Terraform and OpenTofu, whether or not Terrace can open them. */
const BACKEND_TYPES = "azurerm cloud consul cos gcs http inmem kubernetes local oci oss pg remote s3".split(" ");

function checkBackendType({ backend }: Module): Diagnostic[] {
  if (!backend || BACKEND_TYPES.includes(backend.type)) return [];
  const detail = `There is no backend of the type ${JSON.stringify(backend.type)}.${didYouMean(backend.type, BACKEND_TYPES)}`;
  return [error("Unsupported backend type", detail, backend.range)];
}

/** All that is wrong only when a module is the root. Loading leaves it out, so that such a module can still be inspected. */
export const checkRootModule = (module: Module): Diagnostic[] => [
  ...checkBackendType(module),
  ...checkRootOutputs(module),
];
