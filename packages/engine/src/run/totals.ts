import { error, limits, type Range } from "@terrace/diagnostics";
import { type Value, ValueError } from "@terrace/values";
import { TextBudget } from "@terrace/values/internal";
import { HALT, type Report } from "./report.ts";

const KINDS = {
  resource: ["allInstances", "instances of all resources"],
  module: ["allModuleInstances", "instances of all modules"],
} as const;

/** What one walk has made in all. Blocks and values that are each within their limit can fill any memory together. */
export class Totals {
  readonly #report: Report;
  readonly #instances = { resource: 0, module: 0 };
  readonly #text = new TextBudget();
  isPastLimit = false;

  constructor(report: Report) {
    this.#report = report;
  }

  /** Once a limit is passed nothing more is evaluated, so that the refusal is quick and is given once. */
  haltIfPastLimit(): void {
    if (this.isPastLimit) throw HALT;
  }

  /** Halts past the limit. */
  addInstances(kind: keyof typeof KINDS, count: number, range: Range | undefined): void {
    const [limit, name] = KINDS[kind];
    this.#instances[kind] += count;
    if (this.#instances[kind] > limits[limit])
      this.#refuse(
        "Too many instances",
        `With these, the configuration goes past the limit of ${limits[limit]} ${name} together.`,
        range,
      );
  }

  /** Halts past the limit. */
  addValue(value: Value, range: Range): void {
    try {
      this.#text.charge(value);
    } catch (thrown) {
      if (!(thrown instanceof ValueError)) throw thrown;
      this.#refuse("Invalid value", `With the other values of the configuration, ${thrown.message}.`, range);
    }
  }

  #refuse(summary: string, detail: string, range: Range | undefined): never {
    this.haltIfPastLimit();
    this.isPastLimit = true;
    return this.#report.halt(error(summary, detail, range));
  }
}
