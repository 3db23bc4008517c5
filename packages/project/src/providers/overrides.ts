import { displayProvider } from "@terrace/addrs";
import { type Diagnostic, warning } from "@terrace/diagnostics";
import { type CliConfig, overrideOf, type Requirements } from "@terrace/providers/node";
import { failure } from "../call/failure.ts";
import type { Session } from "../call/session.ts";

/** The requirements that installed packages must meet, and a warning about those that `dev_overrides` meets instead. */
export function withoutOverridden(
  { surroundings }: Session,
  overrides: CliConfig["overrides"],
  required: Requirements,
): { remaining: Requirements; warnings: Diagnostic[] } {
  // Running the locked provider where the user asked for their debugger's would be running the wrong program.
  if (surroundings.environment.TF_REATTACH_PROVIDERS) {
    throw failure(
      "Unsupported provider override",
      "Terrace does not support TF_REATTACH_PROVIDERS. Use dev_overrides.",
    );
  }
  const remaining = new Map([...required].filter(([address]) => overrideOf(overrides, address) === undefined));
  const lines = [...required.keys()]
    .filter((address) => !remaining.has(address))
    .map((address) => `\n  - ${displayProvider(address)} in ${overrideOf(overrides, address)}`);
  const detail = `These run unchecked, and may write a state that no released version can read:${lines.join("")}`;
  return {
    remaining,
    warnings: lines.length > 0 ? [warning("Provider development overrides are in effect", detail)] : [],
  };
}
