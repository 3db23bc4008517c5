import { DiagnosticError, didYouMean, error } from "@terrace/diagnostics";
import type { Surroundings } from "@terrace/system";
import { convert, describeType, isMapping, isSequence, Numbers, Type, Value, valueAt } from "@terrace/values";

/** The types of a backend's settings. A table inside a table is an object. Any setting may be left out. */
export interface SettingTypes {
  readonly [name: string]: Type | Group;
}

interface Group {
  readonly group: SettingTypes;
  /** It is written as a nested block, not as an argument. */
  readonly isBlock?: boolean;
}

export const invalidSettings = (detail: string): DiagnosticError =>
  new DiagnosticError(error("Invalid backend configuration", detail));

const typeOfSettings = (types: SettingTypes): Type =>
  Type.object(Object.entries(types).map(([name, type]) => [name, "group" in type ? typeOfSettings(type.group) : type]));

/** Gives an object with every setting, each of its type. Errors never quote a value, which may be a credential. */
export function conformSettings(types: SettingTypes, given: Value, prefix = ""): Value {
  if (!isMapping(given)) throw invalidSettings(`The setting "${prefix.slice(0, -1)}" must be an object.`);
  for (const [name, value] of given.entries) {
    if (Object.hasOwn(types, name) || value.kind === "null") continue;
    throw invalidSettings(`This backend has no setting "${prefix}${name}".${didYouMean(name, Object.keys(types))}`);
  }
  const conform = (name: string, type: Type | Group): Value => {
    let value = given.entries.get(name);
    // OpenTofu records a block as a list of at most one.
    if ("group" in type && type.isBlock && value && isSequence(value) && value.items.length < 2) value = value.items[0];
    if (!value || value.kind === "null") return Value.null("group" in type ? typeOfSettings(type.group) : type);
    if ("group" in type) return conformSettings(type.group, value, `${prefix}${name}.`);
    try {
      return convert(value, type);
    } catch {
      throw invalidSettings(`The setting "${prefix}${name}" must be of type ${describeType(type)}.`);
    }
  };
  return Value.object(Object.entries(types).map(([name, type]) => [name, conform(name, type)]));
}

/** Reads conformed settings by name, as in `assume_role.role_arn`. Each falls back on the variables named after it. */
export class Settings {
  readonly surroundings: Surroundings;
  readonly #value: Value;

  constructor(value: Value, surroundings: Surroundings) {
    this.surroundings = surroundings;
    this.#value = value;
  }

  #at(name: string): Value | undefined {
    const value = valueAt(this.#value, name.split("."));
    return value?.kind === "null" ? undefined : value;
  }

  has(name: string): boolean {
    return this.#at(name) !== undefined;
  }

  /** An empty string counts as none. */
  text(name: string, ...variables: string[]): string | undefined {
    const value = this.#at(name);
    return (
      (value?.kind === "string" && value.value) ||
      variables.map((each) => this.surroundings.environment[each]).find(Boolean)
    );
  }

  required(name: string, ...variables: string[]): string {
    const text = this.text(name, ...variables);
    if (text) return text;
    const others = variables[0] ? `, with -backend-config or in ${variables[0]}` : " or with -backend-config";
    throw invalidSettings(`The setting "${name}" is required. Give it in the backend block${others}.`);
  }

  flag(name: string, variable?: string): boolean | undefined {
    const value = this.#at(name);
    if (value?.kind === "bool") return value.value;
    const text = variable && this.surroundings.environment[variable];
    if (!text) return undefined;
    if (/^(1|t|true|0|f|false)$/i.test(text)) return /^[1t]/i.test(text);
    throw invalidSettings(`${variable} must be true or false.`);
  }

  count(name: string, variable?: string): number | undefined {
    const value = this.#at(name);
    const text =
      value?.kind === "number" ? Numbers.format(value.value) : variable && this.surroundings.environment[variable];
    if (!text) return undefined;
    if (/^\d{1,9}$/.test(text)) return Number(text);
    throw invalidSettings(`${value ? `The setting "${name}"` : variable} must be a whole number from 0 up.`);
  }

  texts(name: string): string[] {
    const value = this.#at(name);
    return value && isSequence(value)
      ? value.items.flatMap((item) => (item.kind === "string" ? [item.value] : []))
      : [];
  }

  pairs(name: string): [string, string][] {
    const value = this.#at(name);
    const entries = value && isMapping(value) ? [...value.entries] : [];
    return entries.flatMap(([key, item]): [string, string][] => (item.kind === "string" ? [[key, item.value]] : []));
  }

  /** Refuses more than one of these settings. */
  checkExclusive(...names: string[]): void {
    const given = names.filter((name) => this.has(name));
    if (given.length > 1) throw invalidSettings(`Give only one of "${given.join('" and "')}".`);
  }
}
