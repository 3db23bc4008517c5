import { coloured, type Paint, plain } from "@terrace/render/style";
import { isTerminal, type Stream } from "./output.ts";

/** Colour goes to terminals, or anywhere with `FORCE_COLOR`, and never with `NO_COLOR` or `-no-color`. */
export function paintFor(stream: Stream, allowed: boolean): Paint {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (!allowed || NO_COLOR || FORCE_COLOR === "0") return plain;
  return FORCE_COLOR || (TERM !== "dumb" && isTerminal(stream)) ? coloured : plain;
}

/** The width to wrap prose at. Undefined in a pipe, where a search for a phrase should find it. */
export const widthOf = (stream: Stream): number | undefined =>
  isTerminal(stream) ? process[stream].columns || undefined : undefined;

/** Whether text can be redrawn for a person. CI often has a terminal but keeps a log, and lines of `TF_LOG` bypass us. */
export function isWatched(): boolean {
  const { TERM, CI, TF_IN_AUTOMATION, TF_LOG, TF_LOG_CORE, TF_LOG_PROVIDER, TF_LOG_PATH } = process.env;
  const isOn = (setting: string | undefined): boolean => !/^(|0|false|off)$/i.test(setting ?? "");
  const logs = [TF_LOG, TF_LOG_CORE, TF_LOG_PROVIDER].some(isOn) && !TF_LOG_PATH;
  return TERM !== "dumb" && !isOn(CI) && !TF_IN_AUTOMATION && !logs && isTerminal("stdout");
}
