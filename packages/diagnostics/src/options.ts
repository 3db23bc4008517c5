import { DiagnosticError, error } from "./diagnostic.ts";
import { didYouMean } from "./suggest.ts";

/**
 * Throws a `DiagnosticError` that names each property of `options` that is not `known`, and the nearest that is.
 * A misspelt option would otherwise be ignored, and its default used. Values are never quoted.
 */
export function refuseUnknownOptions(options: object | undefined, known: readonly string[], caller: string): void {
  const problems = Object.keys(options ?? {})
    .filter((name) => !known.includes(name))
    .map((name) => {
      const advice = didYouMean(name, known) || ` Its options are: ${known.join(", ")}.`;
      return error("Unknown option", `${caller} has no option ${JSON.stringify(name)}.${advice}`);
    });
  if (problems.length > 0) throw new DiagnosticError(problems);
}
