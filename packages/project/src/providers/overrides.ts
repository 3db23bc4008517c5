import { displayProvider } from "@terrace/addrs";
import { type Diagnostic, warning } from "@terrace/diagnostics";
import { type CliConfig, overrideOf, type Requirements, reattachedProviders } from "@terrace/providers/node";
import type { Session } from "../call/session.ts";

/**
 * The requirements that installed packages must meet, and a warning about those that `dev_overrides` meets instead. Those
 * in `TF_REATTACH_PROVIDERS` are running already.
 */
export function withoutOverridden(
  { surroundings }: Session,
  overrides: CliConfig["overrides"],
  required: Requirements,
): { remaining: Requirements; warnings: Diagnostic[] } {
  const reattached = reattachedProviders(surroundings.environment);
  const started = [...required].filter(([address]) => !reattached(address));
  const remaining = new Map(started.filter(([address]) => overrideOf(overrides, address) === undefined));
  const lines = started
    .filter(([address]) => !remaining.has(address))
    .map(([address]) => `\n  - ${displayProvider(address)} in ${overrideOf(overrides, address)}`);
  const detail = `These run unchecked, and may write a state that no released version can read:${lines.join("")}`;
  return {
    remaining,
    warnings: lines.length > 0 ? [warning("Provider development overrides are in effect", detail)] : [],
  };
}
