import type { Diagnostic } from "@terrace/diagnostics";
import type { Paint } from "@terrace/render/style";

/** Where a command's messages go: to a person, or into a stream of JSON events. */
export interface View {
  readonly json: boolean;
  /** Whether a plan is shown as one line for each change. */
  readonly summarises?: boolean | undefined;
  /** Whether progress may be drawn in place, as a person is watching a terminal. */
  readonly live?: boolean;
  /** Colours text for `say`. */
  readonly paint: Paint;
  /** Prints a line, which is the `@message` of an event with these fields. Others' text must already be escaped. */
  say(message: string, event?: { readonly type: string; readonly [field: string]: unknown }): void;
  /** Leaves out those that it has reported before, as an error repeats the warnings of its call. JSON events get the fields of `about`. */
  report(diagnostics: readonly Diagnostic[], about?: Readonly<Record<string, string>>): void;
}

const reported = new WeakSet<Diagnostic>();

/** With `TF_LOG` set, a fault that was thrown shows where it arose. */
export function withTrace(diagnostic: Diagnostic): Diagnostic {
  const { cause, detail } = diagnostic;
  const isTraced = cause instanceof Error && cause.stack && !/^(|off)$/i.test(process.env.TF_LOG ?? "");
  return isTraced ? { ...diagnostic, detail: `${detail}\n\n${cause.stack}` } : diagnostic;
}

/** What a view's `report` is to show of these. */
export function toReport(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const fresh = diagnostics.filter((diagnostic) => !reported.has(diagnostic));
  for (const diagnostic of fresh) reported.add(diagnostic);
  return fresh.map(withTrace);
}
