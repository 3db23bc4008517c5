import { printable } from "@terrace/render/style";
import { LEVELS, type Level, type Threshold } from "./levels.ts";

export interface Entry {
  readonly level: Level;
  readonly message: string;
  /** Who speaks, if it is not Terrace. */
  readonly module?: string;
  readonly fields?: Readonly<Record<string, unknown>>;
}

const fieldText = (value: unknown): string =>
  typeof value === "string" && /^[^\s"=]+$/.test(value) ? value : JSON.stringify(value);

/** One line in Terraform's form, with its line end. Empty if the entry is below the threshold. */
export function lineOf({ level, message, module, fields = {} }: Entry, threshold: Threshold | undefined): string {
  if (!threshold || LEVELS.indexOf(level) < LEVELS.indexOf(threshold.level)) return "";
  const time = new Date().toISOString();
  if (threshold.json) {
    const entry = { "@level": level, "@message": message, "@module": module, "@timestamp": time.replace("Z", "000Z") };
    return `${JSON.stringify({ ...fields, ...entry })}\n`;
  }
  const pairs = Object.entries(fields).map(([name, value]) => `${name}=${fieldText(value)}`);
  const text = [module, message, pairs.join(" ")].filter(Boolean).join(": ");
  // A line feed in a name must not start an entry of its own.
  return `${time} ${`[${level.toUpperCase()}]`.padEnd(7)} ${printable(text).replaceAll("\n", "\\n")}\n`;
}

function objectIn(line: string): Record<string, unknown> | undefined {
  try {
    return line.startsWith("{") ? JSON.parse(line) : undefined;
  } catch {
    return undefined;
  }
}

const levelNamed = (word: unknown): Level => LEVELS.find((level) => level === String(word).toLowerCase()) ?? "debug";

/** A provider's libraries write JSON. Other lines may name a level in brackets, and are "debug" if they do not. */
export function providerEntry(type: string, line: string): Entry {
  const module = `provider.terraform-provider-${type}`;
  const object = objectIn(line);
  if (object) {
    const { "@level": level, "@message": message = "", "@timestamp": _time, ...fields } = object;
    return { level: levelNamed(level), message: String(message), module, fields };
  }
  const level = /^(panic|fatal error): /.test(line) ? "error" : levelNamed(/^[\d/:. ]*\[(\w+)\]/.exec(line)?.[1]);
  return { level, message: line, module };
}
