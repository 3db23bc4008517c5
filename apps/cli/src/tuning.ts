// A run warms up much code briefly, and V8's inlining then costs more than it gains: up to a fifth of the time. But a module
// of Node's that loads after a flag has changed is compiled anew, so the change waits until a run shows that it is not small.
import type { SourceFile } from "@terrace/diagnostics";

const LARGE_MODULE_CHARACTERS = 500_000;
const SMALL_RUN_MS = 60;

let isInlining = true;

function stopInlining(): void {
  if (isInlining) process.getBuiltinModule("node:v8").setFlagsFromString("--no-turbo-inlining");
  isInlining = false;
}

/** For a module's files, before they are parsed. */
export function tuneForSize(files: readonly SourceFile[]): void {
  if (files.reduce((size, { text }) => size + text.length, 0) >= LARGE_MODULE_CHARACTERS) stopInlining();
}

/** Starts the clock. The result is to be called now and then, since no timer fires while a run only computes. */
export function tuneForTime(): () => void {
  const due = Date.now() + SMALL_RUN_MS;
  setTimeout(stopInlining, SMALL_RUN_MS).unref();
  return () => {
    if (isInlining && Date.now() > due) stopInlining();
  };
}
