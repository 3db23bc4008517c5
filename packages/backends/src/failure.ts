import { DiagnosticError, error, isDiagnosticError } from "@terrace/diagnostics";

/** Says what went wrong, as a clause that is fit to show. */
export type Explain = (thrown: unknown) => string;

/** Does some work, and turns any failure into a diagnostic that says what could not be done. */
export type Attempt = <T>(summary: string, what: string, work: () => T | Promise<T>, advice?: string) => Promise<T>;

export const attempting =
  (explain: Explain): Attempt =>
  async (summary, what, work, advice = "") => {
    try {
      return await work();
    } catch (thrown) {
      if (isDiagnosticError(thrown)) throw thrown;
      throw new DiagnosticError(error(summary, `Cannot ${what}: ${explain(thrown).replace(/\.$/, "")}.${advice}`));
    }
  };
