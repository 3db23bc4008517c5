import { hasErrors } from "@terrace/diagnostics";
import { renderDiagnostics } from "@terrace/render/diagnostics";
import { write } from "../terminal/output.ts";
import { isWatched, paintFor, widthOf } from "../terminal/paint.ts";
import { toReport, type View } from "./view.ts";

export interface HumanOptions {
  readonly colour: boolean;
  readonly summarises?: boolean | undefined;
  readonly compactWarnings?: boolean;
  /** Sends warnings to standard error, like errors, as a script may be reading standard output. */
  readonly dataOnStdout?: boolean;
}

export function humanView({ colour, summarises, compactWarnings, dataOnStdout }: HumanOptions): View {
  return {
    json: false,
    summarises,
    get live() {
      return colour && isWatched();
    },
    paint: paintFor("stdout", colour),
    say: (message) => write("stdout", `${message}\n`),

    report(given) {
      const diagnostics = toReport(given);
      if (diagnostics.length === 0) return;
      for (const severity of ["warning", "error"] as const) {
        const stream = severity === "error" || dataOnStdout ? "stderr" : "stdout";
        const text = renderDiagnostics(
          diagnostics.filter((diagnostic) => diagnostic.severity === severity),
          {
            paint: paintFor(stream, colour),
            width: widthOf(stream),
            compact: compactWarnings && !hasErrors(diagnostics),
          },
        );
        write(stream, text);
      }
    },
  };
}
