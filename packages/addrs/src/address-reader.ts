import { DiagnosticError, error, type Range } from "@terrace/diagnostics";
import { type Expression, parseExpression, type ReferenceExpression, type Step, staticKey } from "@terrace/parser";
import type { InstanceKey } from "./instance-key.ts";
import type { ModuleStep } from "./module.ts";

/** Gives the value of an instance key that is not a literal. */
export type KeyOf = (key: Expression) => InstanceKey;

export const invalidAddress = (detail: string, range: Range): DiagnosticError =>
  new DiagnosticError(error("Invalid address", detail, range));

/** Parses an address that stands alone, as on a command line or in a state file. */
export function addressExpression(text: string, example: string): ReferenceExpression {
  const { expression, diagnostics } = parseExpression(text, "<address>");
  if (diagnostics.length === 0 && expression.kind === "reference") return expression;
  const detail = `This is not an address such as ${example}. A key that is text needs double quotes.`;
  throw invalidAddress(detail, { file: expression.file, start: 0, end: text.length });
}

/** Takes the names and keys of an address from left to right. */
export class AddressReader {
  readonly #expression: ReferenceExpression;
  readonly #keyOf: KeyOf | undefined;
  /** The step that comes next; -1 is the first name. */
  #at = -1;

  constructor(expression: ReferenceExpression, keyOf?: KeyOf) {
    this.#expression = expression;
    this.#keyOf = keyOf;
  }

  get #step(): Step | undefined {
    return this.#expression.steps[this.#at];
  }

  get done(): boolean {
    return this.#at === this.#expression.steps.length;
  }

  /** The next part, if it is a name. */
  peekName(): string | undefined {
    if (this.#at < 0) return this.#expression.name;
    return this.#step?.kind === "attribute" ? this.#step.name : undefined;
  }

  /** Takes the next part if it is this word. */
  skip(word: string): boolean {
    if (this.peekName() !== word) return false;
    this.#at++;
    return true;
  }

  name(what: string): string {
    const name = this.peekName();
    if (name === undefined) throw invalidAddress(`The address lacks ${what}.`, this.#step ?? this.#expression);
    this.#at++;
    return name;
  }

  /** Takes the next part if it is a key. */
  key(): InstanceKey {
    const step = this.#step;
    if (step?.kind === "splat") throw invalidAddress("An address cannot hold a splat. Give one key, or none.", step);
    if (step?.kind !== "index") return undefined;
    this.#at++;
    const key = staticKey(step);
    if (key === undefined && this.#keyOf) return this.#keyOf(step.key);
    if (typeof key === "string") return key.normalize();
    if (key !== undefined && Number.isSafeInteger(key)) return key;
    throw invalidAddress("An instance key must be a whole number or text in double quotes.", step);
  }

  /** Takes every leading `module.name[key]`. */
  modules(): ModuleStep[] {
    const steps: ModuleStep[] = [];
    while (this.skip("module")) steps.push({ name: this.name('a name after "module"'), key: this.key() });
    return steps;
  }

  end(detail: string): void {
    if (!this.done) throw invalidAddress(detail, this.#step ?? this.#expression);
  }
}
