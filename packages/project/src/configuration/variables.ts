import { readdirSync, readFileSync } from "node:fs";
import { automaticVariablesFiles, type GivenValue, type Module, readVariablesFile } from "@terrace/config";
import { type Diagnostic, error, hasErrors, type Range, type SourceFile, warning } from "@terrace/diagnostics";
import { decodeSource } from "@terrace/parser";
import { failure } from "../call/failure.ts";
import { wholeOf } from "../call/secrets.ts";
import type { Session } from "../call/session.ts";

export const variablesInEnvironment = ({ surroundings }: Session): [string, GivenValue][] =>
  Object.entries(surroundings.environment).flatMap(([name, text]) =>
    name.startsWith("TF_VAR_") && text !== undefined ? [[name.slice(7), { origin: "environment", text }]] : [],
  );

/** The values given for the root module's variables, by every channel. */
export class GivenVariables {
  /** The last value for each name. */
  readonly values = new Map<string, GivenValue>();
  /** Names whose value is from a flag or an option, and not from the environment or a file that was merely found. */
  readonly explicit = new Set<string>();
  readonly #session: Session;
  readonly #diagnostics: Diagnostic[] = [];
  /** Where each file sets which variable. Undefined if the file has errors, so that this is not known. */
  readonly #files = new Map<string, ReadonlyMap<string, GivenValue> | undefined>();
  #root: Module | undefined;
  /** The values as they were at the last source that could not be read. */
  #valuesAtFault: ReadonlyMap<string, GivenValue> | undefined;

  /** Reads them in order of precedence. Problems wait for `check`. */
  constructor(session: Session) {
    this.#session = session;
    session.secrets.addValues((file) => this.#secretsIn(file));
    const { surroundings, setup, frontend } = session;
    for (const [name, value] of variablesInEnvironment(session)) this.values.set(name, value);
    for (const name of automaticVariablesFiles(readdirSync(surroundings.workingDirectory))) this.#readFile(name, false);
    for (const path of setup.variableFiles ?? []) this.#readFile(path, true);
    for (const [name, value] of setup.variables ?? []) {
      this.values.set(name, { origin: "value", value });
      this.explicit.add(name);
    }
    for (const { name, text } of frontend.flags ?? []) {
      if (name === "var") this.#readFlag(text);
      else if (name !== "var-file") continue;
      else if (text) this.#readFile(text, true);
      else this.#diagnostics.push(warning("Empty -var-file option", "It names no file, so none was read."));
    }
  }

  /** Reports what was wrong with them, together with the configuration's own diagnostics, and stops on errors. */
  check(root: Module, others: readonly Diagnostic[]): void {
    this.#session.report(this.problems(root, others));
  }

  /** What `check` reports. */
  problems(root: Module, others: readonly Diagnostic[]): Diagnostic[] {
    // A broken configuration may have lost the declaration that makes a variable sensitive.
    this.#root = hasErrors(others) ? undefined : root;
    return [...others, ...this.#diagnostics];
  }

  /** Whether a file or flag that could not be read might have given this variable another value. */
  isInDoubt(name: string): boolean {
    const atFault = this.#valuesAtFault;
    return atFault !== undefined && atFault.get(name) === this.values.get(name);
  }

  #noteFault(diagnostics: readonly Diagnostic[]): void {
    for (const diagnostic of diagnostics) this.#diagnostics.push(diagnostic);
    if (hasErrors(diagnostics)) this.#valuesAtFault = new Map(this.values);
  }

  /** The values, and over them those of the files that are read unasked in another folder. Stops on errors in those. */
  withFilesIn(directory: string): Map<string, GivenValue> {
    const values = new Map(this.values);
    this.#diagnostics.length = 0;
    for (const name of automaticVariablesFiles(readdirSync(this.#session.onDisk(directory))))
      this.#readFile(`${directory}/${name}`, false, values);
    this.#session.report(this.#diagnostics);
    return values;
  }

  /** Asks for those of the named variables that have no value yet, if asking is allowed. */
  async askFor(root: Module, names: readonly string[]): Promise<void> {
    const { ask } = this.#session.setup;
    if (!ask) return;
    for (const name of names.filter((name) => !this.values.has(name)).sort()) {
      const { description, sensitive = false, ephemeral = false } = root.variables.get(name) ?? {};
      const question = { kind: "variable", name, description, secret: sensitive || ephemeral } as const;
      const text = await this.#session.consult("ask", () => ask(question));
      if (text === undefined) return;
      if (typeof text !== "string") throw failure("Invalid answer", `The answer for var.${name} must be a string.`);
      this.values.set(name, { origin: "prompt", text });
    }
  }

  #readFlag(text: string): void {
    const [, name, value] = /^([^=]*[^=\s])=(.*)$/s.exec(text) ?? [];
    if (name === undefined || value === undefined) {
      // The text is left out, as it may be a secret that lost its name.
      this.#noteFault([error("Invalid -var option", "Write -var NAME=VALUE, with no space before the equals sign.")]);
      return;
    }
    this.values.set(name, { origin: "flag", text: value });
    this.explicit.add(name);
  }

  #readFile(path: string, explicit: boolean, values = this.values): void {
    let file: SourceFile;
    try {
      file = decodeSource(readFileSync(this.#session.onDisk(path)), path).file;
    } catch (thrown) {
      this.#noteFault([
        error("Failed to read variables file", `Cannot read ${path}: ${this.#session.messageOf(thrown)}.`),
      ]);
      return;
    }
    const { given, diagnostics } = readVariablesFile(file);
    this.#noteFault(diagnostics);
    this.#files.set(path, hasErrors(diagnostics) ? undefined : given);
    for (const [name, value] of given) {
      values.set(name, value);
      if (explicit) this.explicit.add(name);
    }
  }

  #secretsIn(file: SourceFile): Range[] {
    const typed = /^<value for var\.(.*)>$/.exec(file.name)?.[1];
    if (typed === undefined && !this.#files.has(file.name)) return [];
    const variables = this.#root?.variables;
    if (!variables) return [wholeOf(file)];
    // An undeclared name may be a sensitive variable's, mistyped.
    const isSecret = (name: string): boolean => {
      const variable = variables.get(name);
      return !variable || variable.sensitive || variable.ephemeral;
    };
    const given = this.#files.get(file.name);
    if (!given) return (typed === undefined ? [...variables.keys()] : [typed]).some(isSecret) ? [wholeOf(file)] : [];
    return [...given].flatMap(([name, value]) => (value.origin === "file" && isSecret(name) ? value.range : []));
  }
}
