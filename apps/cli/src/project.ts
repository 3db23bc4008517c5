import type { ProjectEvent, Question } from "@terrace/project";
import { type CommandProject, type Frontend, openForCommand } from "@terrace/project/internal";
import { printable } from "@terrace/render/style";
import type { Context } from "./command.ts";
import { ask } from "./terminal/input.ts";
import { tuneForSize, tuneForTime } from "./tuning.ts";
import { TERRACE_VERSION } from "./version.ts";

/** The flags that hold for a whole project. A command passes those that it has. */
interface ProjectFlags {
  readonly parallelism?: number;
  readonly state?: string | undefined;
  readonly "state-out"?: string | undefined;
  readonly backup?: string | undefined;
  readonly "backup-out"?: string | undefined;
}

/** How a command draws what its call does. Warnings are reported as they come, unless it `keepsWarnings` for later. */
export interface Drawing
  extends Pick<Frontend, "rootDirectory" | "onPlan" | "onSavedPlan" | "onApplied" | "onUnsavedState"> {
  readonly keepsWarnings?: boolean;
  onEvent?(event: ProjectEvent): void;
}

function askAtTerminal({ view, interrupts }: Context, question: Question): Promise<string | undefined> {
  if (question.kind === "copy_state") return ask(`${question.message} Answer "yes" or "no".`, interrupts.signal);
  const { name, description, secret } = question;
  const text = `${view.paint.bold(`var.${name}`)}${description ? `\n  ${printable(description)}` : ""}`;
  return ask(text, interrupts.signal, secret);
}

/** The command's folder, joined to its flags, its terminal and its interrupts. */
export function projectOf(context: Context, flags: ProjectFlags = {}, drawing: Drawing = {}): CommandProject {
  const { surroundings, originalDirectory, given, mayAsk, view, interrupts } = context;
  const { keepsWarnings, onEvent, ...hooks } = drawing;
  const { parallelism, state, "state-out": stateOut, backup, "backup-out": backupOut } = flags;
  const stateFiles = { state, stateOut, backup, backupOut };
  const tune = tuneForTime();
  return openForCommand({
    surroundings,
    parallelism,
    ask: mayAsk ? (question) => askAtTerminal(context, question) : undefined,
    onEvent(event) {
      tune();
      if (event.type === "provider_log" || event.type === "core_log") process.stderr.write(event.line ?? "");
      else if (event.type !== "warnings") onEvent?.(event);
      else if (!keepsWarnings) view.report(event.diagnostics);
    },
    frontend: {
      title: `Terrace v${TERRACE_VERSION}: ${context.name}`,
      originalDirectory,
      flags: given,
      stateFiles,
      interrupts,
      onFilesRead: tuneForSize,
      ...hooks,
    },
  });
}
