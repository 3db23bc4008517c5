import { readdirSync, readFileSync } from "node:fs";
import { automaticVariablesFiles, type GivenValue, type Module, readVariablesFile } from "@terrace/config";
import { type Diagnostic, error, hasErrors, messageOf, type Range, type SourceFile } from "@terrace/diagnostics";
import { decodeSource } from "@terrace/parser";
import { printable } from "@terrace/render/style";
import type { Context } from "../command.ts";
import { stopOnErrors } from "../failure.ts";
import { ask } from "../terminal/input.ts";
import { showsBackendSettings } from "./backend-secrets.ts";

/** The values given for the root module's variables, by every channel. */
export class GivenVariables {
  /** The last value for each name. */
  readonly values = new Map<string, GivenValue>();
  /** Names whose value is from `-var` or `-var-file`. */
  readonly explicit = new Set<string>();
  readonly #context: Context;
  readonly #diagnostics: Diagnostic[] = [];
  /** Where each file sets which variable. Undefined if the file has errors, so that this is not known. */
  readonly #files = new Map<string, ReadonlyMap<string, GivenValue> | undefined>();
  #root: Module | undefined;

  /** Reads them in order of precedence. Problems wait for `check`. */
  constructor(context: Context) {
    this.#context = context;
    context.view.conceals = (lines) => this.#conceals(lines) || showsBackendSettings(lines);
    for (const [name, text] of Object.entries(process.env)) {
      if (name.startsWith("TF_VAR_") && text !== undefined)
        this.values.set(name.slice(7), { origin: "environment", text });
    }
    for (const name of automaticVariablesFiles(readdirSync("."))) this.#readFile(name, false);
    for (const { name, text } of context.given) {
      if (name === "var") this.#readFlag(text);
      else if (name === "var-file") this.#readFile(text, true);
    }
  }

  /** Reports what was wrong with them, together with the configuration's own diagnostics, and stops on errors. */
  async check(root: Module, others: readonly Diagnostic[]): Promise<void> {
    // A broken configuration may have lost the declaration that makes a variable sensitive.
    this.#root = hasErrors(others) ? undefined : root;
    const diagnostics = [...others, ...this.#diagnostics];
    stopOnErrors(diagnostics);
    await this.#context.view.report(diagnostics);
  }

  /** Asks for those of the named variables that have no value yet, if asking is allowed. */
  async askFor(root: Module, names: readonly string[]): Promise<void> {
    const { mayAsk, view, interrupts } = this.#context;
    for (const name of mayAsk ? names.filter((name) => !this.values.has(name)).sort() : []) {
      const { description, sensitive, ephemeral } = root.variables.get(name) ?? {};
      const question = `${view.paint.bold(`var.${name}`)}${description ? `\n  ${printable(description)}` : ""}`;
      const text = await ask(question, interrupts.signal, sensitive || ephemeral);
      if (text === undefined) return;
      this.values.set(name, { origin: "prompt", text });
    }
  }

  #readFlag(text: string): void {
    const [, name, value] = /^([^=]*[^=\s])=(.*)$/s.exec(text) ?? [];
    if (name === undefined || value === undefined) {
      // The text is left out, as it may be a secret that lost its name.
      this.#diagnostics.push(
        error("Invalid -var option", "Write -var NAME=VALUE, with no space before the equals sign."),
      );
      return;
    }
    this.values.set(name, { origin: "flag", text: value });
    this.explicit.add(name);
  }

  #readFile(path: string, explicit: boolean): void {
    let decoded: { file: SourceFile; diagnostics: readonly Diagnostic[] };
    try {
      decoded = decodeSource(readFileSync(path), path);
    } catch (thrown) {
      this.#diagnostics.push(error("Failed to read variables file", `Cannot read ${path}: ${messageOf(thrown)}.`));
      return;
    }
    const { given, diagnostics } = hasErrors(decoded.diagnostics)
      ? { given: new Map<string, GivenValue>(), diagnostics: decoded.diagnostics }
      : readVariablesFile(decoded.file);
    for (const diagnostic of diagnostics) this.#diagnostics.push(diagnostic);
    this.#files.set(path, hasErrors(diagnostics) ? undefined : given);
    for (const [name, value] of given) {
      this.values.set(name, value);
      if (explicit) this.explicit.add(name);
    }
  }

  #conceals({ file, start, end }: Range): boolean {
    const typed = /^<value for var\.(.*)>$/.exec(file.name)?.[1];
    if (typed === undefined && !this.#files.has(file.name)) return false;
    const variables = this.#root?.variables;
    if (!variables) return true;
    // An undeclared name may be a sensitive variable's, mistyped.
    const isSecret = (name: string): boolean => {
      const variable = variables.get(name);
      return !variable || variable.sensitive || variable.ephemeral;
    };
    if (typed !== undefined) return isSecret(typed);
    const given = this.#files.get(file.name);
    if (!given) return [...variables.keys()].some(isSecret);
    return [...given].some(([name, value]) => {
      if (value.origin !== "file" || !isSecret(name)) return false;
      return Math.min(value.range.start, value.expression.start) <= end && value.expression.end >= start;
    });
  }
}
