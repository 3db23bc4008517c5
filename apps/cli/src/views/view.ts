import type { Diagnostic, Range } from "@terrace/diagnostics";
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
  /** Whether a snippet of these source lines could show a secret. Set once variables have been read. */
  conceals: (lines: Range) => boolean;
  /** Prints a line, which is the `@message` of an event with these fields. Others' text must already be escaped. */
  say(message: string, event?: { readonly type: string; readonly [field: string]: unknown }): void;
  report(diagnostics: readonly Diagnostic[]): Promise<void>;
}
