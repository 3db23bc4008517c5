import { formatKey, formatModuleInstance, formatResource, formatResourceInstance } from "@terrace/addrs";
import { isReplacement, type ResourceChange } from "@terrace/plan";
import { quote } from "./style.ts";

/** What follows the address in a change's first line. Tools look for these words, so they are Terraform's. */
export function outcomeOf({ action, reason, importing }: ResourceChange): string {
  if (action === "create") return "will be created";
  if (action === "read") return "will be read during apply";
  if (action === "update") return "will be updated in-place";
  if (action === "delete") return "will be destroyed";
  if (action === "forget") return "will no longer be managed by Terraform, but will not be destroyed";
  if (action === "no-op") return importing ? "will be imported" : "is unchanged";
  if (reason === "replace_because_tainted") return "is tainted, so must be replaced";
  if (reason === "replace_by_request") return "will be replaced, as requested";
  return reason === "replace_by_triggers"
    ? "will be replaced due to changes in replace_triggered_by"
    : "must be replaced";
}

function reasonOf({ reason, address, causedBy }: ResourceChange): string | undefined {
  const key = formatKey(address.key);
  switch (reason) {
    case "delete_because_no_resource_config":
    case "delete_because_no_move_target":
      return `because ${formatResource(address)} is not in configuration`;
    case "delete_because_no_module":
      return `because ${formatModuleInstance(address.module)} is not in configuration`;
    case "delete_because_wrong_repetition":
      if (address.key === undefined) return "because the resource now has count or for_each";
      return `because the resource no longer has ${typeof address.key === "number" ? "count" : "for_each"}`;
    case "delete_because_count_index":
      return `because index ${key} is out of range for count`;
    case "delete_because_each_key":
      return `because key ${key} is not in for_each`;
    case "delete_because_enabled_false":
      return "because enabled is false";
    case "read_because_config_unknown":
      return "its arguments are not known yet";
    case "read_because_dependency_pending":
      return `it depends on ${causedBy ?? "an object"}, which has changes pending`;
    case "read_because_check_nested":
      return "its check block runs again after the changes";
    default:
      return reason === "replace_by_triggers" && causedBy ? `triggered by ${causedBy}` : undefined;
  }
}

/** The remarks under a change's first line. */
export function remarksOn(change: ResourceChange): string[] {
  const { action, previousAddress, importing, deposed, forcedBy, generatedConfig, reachedFrom } = change;
  const source = importing?.id === undefined ? "by its identity" : `from ${quote(importing.id)}`;
  return [
    reasonOf(change),
    reachedFrom && `not targeted itself, but taken in by ${reachedFrom}`,
    deposed && "left over from a replacement that did not finish",
    previousAddress && action !== "no-op" && `moved from ${formatResourceInstance(previousAddress)}`,
    importing && `imported ${source}`,
    importing && isReplacement(action) && "warning: this destroys the object that is imported",
    generatedConfig && "its configuration will be generated",
    forcedBy && action === "create-then-delete" && `created first because ${forcedBy} has create_before_destroy`,
  ].filter((remark): remark is string => Boolean(remark));
}
