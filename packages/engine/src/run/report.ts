import { type Diagnostic, error, isDiagnosticError, messageOf, type Range } from "@terrace/diagnostics";
import { withCause } from "@terrace/diagnostics/internal";
import { ValueError } from "@terrace/values";

/** Ends a piece of work whose errors are already reported. One object serves, as it needs no stack. */
export const HALT = new Error("The work was halted by an error that has been reported.");

const identityOf = ({ severity, summary, detail, range, address }: Diagnostic): string =>
  // One warning for a thousand instances is enough.
  [summary, detail, range?.file.name, range?.start, range?.end, severity === "error" ? address : ""].join("\0");

/** Collects an operation's diagnostics, each once. */
export class Report {
  readonly diagnostics: Diagnostic[] = [];
  readonly #seen = new Set<string>();
  readonly #softened = new Set<string | undefined>();
  #failed = false;

  get failed(): boolean {
    return this.#failed;
  }

  /** From now on, errors about this instance still halt its work, but are reported as warnings. */
  soften(address: string): void {
    this.#softened.add(address);
  }

  /** Gives false if any of them is an error. */
  add(diagnostics: readonly Diagnostic[]): boolean {
    let ok = true;
    for (const given of diagnostics) {
      if (given.severity === "error") ok = false;
      const diagnostic: Diagnostic = this.#softened.has(given.address) ? { ...given, severity: "warning" } : given;
      this.#failed ||= diagnostic.severity === "error";
      const identity = identityOf(diagnostic);
      if (!this.#seen.has(identity)) this.diagnostics.push(diagnostic);
      this.#seen.add(identity);
    }
    return ok;
  }

  /** Adds them, and halts the work in hand if any is an error. */
  check(diagnostics: readonly Diagnostic[]): void {
    if (diagnostics.length > 0 && !this.add(diagnostics)) throw HALT;
  }

  halt(diagnostic: Diagnostic): never {
    this.add([diagnostic]);
    throw HALT;
  }

  /** Runs work that may halt, and gives whether it reached its end. Nothing that it throws gets past. */
  async attempt(work: () => Promise<unknown>, range?: Range): Promise<boolean> {
    try {
      await work();
      return true;
    } catch (thrown) {
      return this.caught(thrown, range);
    }
  }

  caught(thrown: unknown, range?: Range): false {
    if (isDiagnosticError(thrown)) this.add(thrown.diagnostics);
    else if (thrown instanceof ValueError) this.add([error("Invalid value", thrown.message, range)]);
    else if (thrown !== HALT)
      this.add([withCause(error("Internal error", `This is a bug in Terrace: ${messageOf(thrown)}`, range), thrown)]);
    return false;
  }
}
