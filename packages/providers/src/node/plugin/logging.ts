import { appendFileSync } from "node:fs";
import { type ProviderAddress, providerParts } from "@terrace/addrs";
import { type Environment, OWNER_ONLY, pathIn, type Surroundings } from "@terrace/system";

export interface Logging {
  /** Tells the provider's libraries how much to log. */
  readonly variables: Environment;
  readonly write?: ((chunk: Buffer) => void) | undefined;
}

/** Who gets a provider's log. */
export interface LogListeners {
  readonly onLog?: Logging["write"];
  readonly onLogLine?: ((address: ProviderAddress, line: string) => void) | undefined;
}

/** A longer line is handed on in parts. */
const LONGEST_LINE = 1 << 20;

function byLines(onLine: (line: string) => void): (chunk: Buffer) => void {
  const decoder = new TextDecoder();
  let rest = "";
  return (chunk) => {
    const lines = (rest + decoder.decode(chunk, { stream: true })).split(/\r?\n/);
    rest = (lines.at(-1) ?? "").length > LONGEST_LINE ? "" : (lines.pop() ?? "");
    for (const line of lines) onLine(line);
  };
}

const SDK_LOGGERS = ["SDK", "SDK_PROTO", "SDK_FRAMEWORK", "SDK_HELPER_SCHEMA", "SDK_MUX"];

function appendTo(path: string, chunk: Buffer, otherwise: Logging["write"]): void {
  try {
    appendFileSync(path, chunk, { mode: OWNER_ONLY });
  } catch {
    otherwise?.(chunk);
  }
}

/** Providers log everything unless told not to, which is most of a small one's work. `TF_LOG` turns it back on. */
export function providerLogging(
  address: ProviderAddress,
  { workingDirectory, environment, onLog, onLogLine }: Surroundings & LogListeners,
): Logging {
  const { type } = providerParts(address);
  const asked = (environment.TF_LOG_PROVIDER || environment.TF_LOG || "off").toLowerCase();
  const level = ["off", "error", "warn", "info", "debug"].includes(asked) ? asked : "trace";
  const loggers = [...SDK_LOGGERS, `PROVIDER_${type.toUpperCase().replaceAll("-", "_")}`];
  const variables = Object.fromEntries(loggers.map((logger) => [`TF_LOG_${logger}`, level]));
  if (level === "off") return { variables };
  if (onLogLine) return { variables, write: byLines((line) => onLogLine(address, line)) };
  const path = environment.TF_LOG_PATH;
  return { variables, write: path ? (chunk) => appendTo(pathIn(workingDirectory, path), chunk, onLog) : onLog };
}
