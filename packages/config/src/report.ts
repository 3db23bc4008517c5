import { type Diagnostic, error, isDiagnosticError, placeOf, type Range } from "@terrace/diagnostics";
import { quietRange } from "@terrace/diagnostics/internal";

/** Adds a result's diagnostics to `problems`, and gives the result. */
export function collect<Result extends { readonly diagnostics: readonly Diagnostic[] }>(
  result: Result,
  problems: Diagnostic[],
): Result {
  for (const diagnostic of result.diagnostics) problems.push(diagnostic);
  return result;
}

/** Gives `range` to a diagnostic that has no place of its own. */
export const placed = (diagnostic: Diagnostic, range: Range | undefined): Diagnostic =>
  diagnostic.range || !range ? diagnostic : { ...diagnostic, range: quietRange(range) };

/** Adds what a `DiagnosticError` holds to `problems`. Anything else is thrown on. */
export function reportThrown(thrown: unknown, range: Range | undefined, problems: Diagnostic[]): undefined {
  if (!isDiagnosticError(thrown)) throw thrown;
  for (const diagnostic of thrown.diagnostics) problems.push(placed(diagnostic, range));
  return undefined;
}

/** Runs something that throws `DiagnosticError`, and gives undefined if it does. */
export function attempt<Result>(run: () => Result, range: Range, problems: Diagnostic[]): Result | undefined {
  try {
    return run();
  } catch (thrown) {
    return reportThrown(thrown, range, problems);
  }
}

export const duplicate = (summary: string, subject: string, first: Range, second: Range): Diagnostic =>
  error(summary, `${subject} is already declared at ${placeOf(first)}.`, second);

/** For a part of the language that Terrace lacks. Ignoring it could give a wrong plan. */
export const notSupported = (feature: string, range: Range, advice = ""): Diagnostic =>
  error("Unsupported feature", `Terrace does not support ${feature}.${advice && ` ${advice}`}`, range);

/** Whether a diagnostic's place begins inside a range. */
export const beginsIn = ({ range }: Diagnostic, { file, start, end }: Range): boolean =>
  range?.file.name === file.name && start <= range.start && range.start <= end;

/** Whether an error of loading forbids a run, but leaves the configuration's meaning clear. */
export const onlyStopsRuns = ({ summary }: Diagnostic): boolean =>
  /^Unsupported (feature|\w+ Core version)$/.test(summary);
