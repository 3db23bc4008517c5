import { DiagnosticError } from "@terrace/diagnostics";
import { isSequence, Numbers, type Value, valueAt } from "@terrace/values";
import { invalid, type Part } from "./settings.ts";

/** The evaluated arguments of a key provider or a method. No error quotes one, as any may be a secret. */
export class Arguments {
  readonly value: Value;
  readonly part: Part;

  constructor(part: Part, value: Value) {
    this.part = part;
    this.value = value;
  }

  refuse(problem: string): never {
    throw new DiagnosticError(invalid(`In ${this.part.address}, ${problem}.`, this.part.range));
  }

  text(name: string): string | undefined {
    const value = valueAt(this.value, [name]);
    return value?.kind === "string" && value.value !== "" ? value.value : undefined;
  }

  items(name: string): readonly Value[] {
    const value = valueAt(this.value, [name]);
    return value && isSequence(value) ? value.items : [];
  }

  whole(name: string, otherwise: number, least: number, most: number): number {
    const value = valueAt(this.value, [name]);
    const number = value?.kind === "number" ? Numbers.toSafeInteger(value.value) : otherwise;
    if (number !== undefined && number >= least && number <= most) return number;
    return this.refuse(`${name} must be a whole number from ${least} to ${most}`);
  }
}
