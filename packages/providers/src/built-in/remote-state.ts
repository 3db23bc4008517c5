import { isDiagnosticError, messageOf } from "@terrace/diagnostics";
import { defineBlock, type ResourceSchema } from "@terrace/schema";
import { isMapping, mapChildren, Type, unmarkDeep, Value, valueAt } from "@terrace/values";
import { failure } from "../failure.ts";
import type { ProviderDiagnostic, Reply } from "../provider.ts";

/** Gives the root outputs of another state, or nothing if that workspace has none. It may throw `DiagnosticError`. */
export type ReadRemoteState = (
  backend: string,
  config: Value,
  workspace: string,
  /** Of the data source that asks. */
  address?: string,
) => Promise<ReadonlyMap<string, Value> | undefined>;

export const remoteStateSchema = (): ResourceSchema => ({
  version: 0,
  block: defineBlock({
    backend: { type: Type.string, required: true, description: "The type of backend that holds the state." },
    config: { type: Type.dynamic, optional: true, description: "The arguments of that backend, as an object." },
    defaults: { type: Type.dynamic, optional: true, description: "Values for outputs that the state lacks." },
    outputs: { type: Type.dynamic, computed: true, description: "The root module's outputs, as an object." },
    workspace: { type: Type.string, optional: true, description: "The workspace to read, if not the default one." },
  }),
});

export function validateRemoteState(config: Value): ProviderDiagnostic[] {
  const summaries = { config: "Invalid backend configuration", defaults: "Invalid default values" };
  return Object.entries(summaries).flatMap(([name, summary]) => {
    const value = valueAt(config, [name]);
    const acceptable = !value || value.kind === "null" || value.kind === "unknown" || isMapping(value);
    return acceptable ? [] : failure(summary, `"${name}" must be an object.`, [name]).diagnostics;
  });
}

export async function readRemoteState(
  read: ReadRemoteState | undefined,
  marked: Value,
  address?: string,
): Reply<{ value: Value }> {
  const config = unmarkDeep(marked);
  const [backend, settings, defaults, workspace] = ["backend", "config", "defaults", "workspace"].map((name) =>
    valueAt(config, [name]),
  );
  const failed = (summary: string, detail: string) => ({ value: Value.null(), ...failure(summary, detail) });
  if (backend?.kind !== "string") return failed("Invalid backend configuration", '"backend" must name a backend.');
  if (!read) return failed("Unable to read remote state", "Other states cannot be read here.");
  const name = workspace?.kind === "string" ? workspace.value : "default";
  try {
    const stored = await read(
      backend.value,
      Value.object(settings && isMapping(settings) ? settings.entries : []),
      name,
      address,
    );
    if (!stored) return failed("Unable to find remote state", `The backend has no state for the workspace "${name}".`);
    const outputs = Value.object(new Map([...(defaults && isMapping(defaults) ? defaults.entries : []), ...stored]));
    return { value: mapChildren(config, (value, step) => (step === "outputs" ? outputs : value)), diagnostics: [] };
  } catch (thrown) {
    if (isDiagnosticError(thrown)) return { value: Value.null(), diagnostics: thrown.diagnostics };
    return failed("Unable to read remote state", messageOf(thrown));
  }
}
