import type { SourceFile } from "@terrace/diagnostics";
import type { ChangeCounts, Plan } from "@terrace/plan";
import type { Schemas } from "@terrace/schema";
import type { State } from "@terrace/state";

export interface InterruptHandlers {
  /** On the first interrupt: winds work down. */
  readonly stop?: () => unknown;
  /** On the second, just before the process ends. Only the command has a second. */
  readonly abandon?: () => unknown;
}

/** How a call learns that it is to stop. */
export interface Interrupts {
  /** Whether there has been an interrupt. Unlike the two below, asking for it promises no orderly stop. */
  readonly interrupted: boolean;
  readonly signal: AbortSignal;
  /** Gives a function that removes the handlers again. */
  on(handlers: InterruptHandlers): () => void;
}

/** The files of `-state`, `-state-out`, `-backup` and `-backup-out`, which take the place of the local backend's own. */
export interface StateFiles {
  readonly state?: string | undefined;
  readonly stateOut?: string | undefined;
  readonly backup?: string | undefined;
  readonly backupOut?: string | undefined;
}

/** What the command adds to a project's options. A program has none of it. The hooks see secrets. */
export interface Frontend {
  /** The program and its command, for the log. */
  readonly title?: string;
  /** Where the command was typed, which is `path.cwd`. */
  readonly originalDirectory?: string;
  /** The operand of `validate`: the root module is read there, while all that `init` set up is still taken from the folder. */
  readonly rootDirectory?: string | undefined;
  /** The flags in their order, of which `-var`, `-var-file` and `-backend-config` are read. */
  readonly flags?: readonly { readonly name: string; readonly text: string }[];
  readonly stateFiles?: StateFiles;
  /** In place of signals. */
  readonly interrupts?: Interrupts;
  /** A module's files are about to be parsed. */
  onFilesRead?(files: readonly SourceFile[]): void;
  /** A plan was made, perhaps a partial one. Its diagnostics follow. */
  onPlan?(plan: Plan, schemas: Schemas): void;
  /** A saved plan has passed its checks, and is about to be applied. */
  onSavedPlan?(plan: Plan): void;
  /** The last round was applied, and its state is saved. */
  onApplied?(mode: Plan["mode"], counts: ChangeCounts, state: State): void;
  /** A state could be written nowhere, and is to be printed. */
  onUnsavedState?(text: string): void;
}
