import { parseResourceInstance } from "@terrace/addrs";
import { type Action, type ChangeCounts, type DeferredChange, isReplacement, type ResourceChange } from "@terrace/plan";
import { resourceFields } from "@terrace/render/internal";

export const actionName = (action: Action): string =>
  isReplacement(action) ? "replace" : action === "no-op" ? "noop" : action === "forget" ? "remove" : action;

const REASON_NAMES: Partial<Record<string, string>> = {
  replace_because_tainted: "tainted",
  replace_by_request: "requested",
  replace_by_triggers: "replace_triggered_by",
  replace_because_cannot_update: "cannot_update",
};

export function changeFields({ address, previousAddress, action, reason, importing, generatedConfig }: ResourceChange) {
  const idle = previousAddress ? "move" : importing ? "import" : "noop";
  return {
    resource: resourceFields(address),
    previous_resource: previousAddress && resourceFields(previousAddress),
    action: action === "no-op" ? idle : actionName(action),
    reason: reason && (REASON_NAMES[reason] ?? reason),
    importing: importing && { id: importing.id },
    generated_config: generatedConfig,
  };
}

/** An instance whose key is not yet known has `[*]` in its address, and a null key. */
export function deferredFields({ address, module, resource, action, reason, waitsFor }: DeferredChange) {
  const local = address.slice(module === "" ? 0 : module.length + 1);
  const key = local.endsWith("[*]") ? undefined : parseResourceInstance(local).key;
  const fields = { ...resourceFields({ ...resource, module: [], key }), addr: address, module, resource: local };
  return { change: { resource: fields, action: actionName(action) }, reason, waits_for: waitsFor };
}

export const summaryEvent = (
  { add, change, remove, import: imported, invoke = 0 }: Omit<ChangeCounts, "forget">,
  operation: string,
) => ({
  changes: { add, change, import: imported, remove, action_invocation: invoke, operation },
  type: "change_summary",
});
