import { limits } from "@terrace/diagnostics";
import { limitError } from "./error.ts";
import { isContainer, isLongText, isMapping, type Value } from "./model.ts";

/** Whether `TextBudget.charge` would find anything in a value. Takes constant time. */
export const hasLongText = (value: Value): boolean => (isContainer(value) ? value.hasLongText : isLongText(value));

/** Adds up the long strings in values that are kept. One that is shared counts once, as it takes memory once. */
export class TextBudget {
  #total = 0;
  readonly #counted = new WeakSet<Value>();

  get isSpent(): boolean {
    return this.#total > limits.allText;
  }

  /** Throws `ValueError` past `limits.allText`. */
  charge(value: Value): void {
    if (!hasLongText(value) || this.#counted.has(value)) return;
    this.#counted.add(value);
    if (isLongText(value)) this.#total += value.value.length;
    else if (isContainer(value))
      for (const child of isMapping(value) ? value.entries.values() : value.items) this.charge(child);
    if (this.isSpent) throw limitError("allText");
  }
}
