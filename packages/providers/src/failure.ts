import type { Path } from "@terrace/values";
import type { ProviderDiagnostic } from "./provider.ts";

/** The diagnostics of a call that failed for one reason. */
export const failure = (summary: string, detail: string, path?: Path): { diagnostics: ProviderDiagnostic[] } => ({
  diagnostics: [{ severity: "error", summary, detail, path }],
});
