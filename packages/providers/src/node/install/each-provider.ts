import { BUILT_IN_PROVIDER, type Constraints, displayProvider, type ProviderAddress } from "@terrace/addrs";
import { type Diagnostic, error, isDiagnosticError } from "@terrace/diagnostics";
import { relativeMessage } from "@terrace/system";
import type { Requirements } from "./requirements.ts";

/** Works on the required plugins side by side. One's failure does not stop the others. */
export async function forEachProvider<Result>(
  { requirements, workingDirectory }: { readonly requirements: Requirements; readonly workingDirectory: string },
  work: (wanted: ProviderAddress, constraints: Constraints) => Promise<readonly Result[]>,
): Promise<{ results: Result[]; diagnostics: Diagnostic[] }> {
  const plugins = [...requirements].filter(([address]) => address !== BUILT_IN_PROVIDER);
  const outcomes = await Promise.all(
    plugins.map(async ([address, constraints]) => {
      try {
        return { results: await work(address, constraints), problems: [] };
      } catch (thrown) {
        const detail = `${displayProvider(address)} cannot be installed because ${relativeMessage(thrown, workingDirectory)}.`;
        const problems = isDiagnosticError(thrown) ? thrown.diagnostics : [error("Failed to install provider", detail)];
        return { results: [], problems };
      }
    }),
  );
  return {
    results: outcomes.flatMap(({ results }) => results),
    diagnostics: outcomes.flatMap(({ problems }) => problems),
  };
}
