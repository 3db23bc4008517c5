// The settings, and the command that chooses a variable file.
import { isAbsolute } from "node:path";
import {
  type CodeAction,
  CodeActionKind,
  CodeActionTriggerKind,
  ErrorCodes,
  ResponseError,
} from "vscode-languageserver";
import { pathOf, portable } from "./addresses.ts";
import { answering } from "./answering.ts";
import type { Session } from "./session.ts";

export const CHOOSE_COMMAND = "terrace.chooseVariableFile";

const NONE = "No variable file";

const isRecord = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;

/** Takes the settings, whether or not they are under `terrace`. Clients also send empty ones, which mean nothing. */
export function applySettings(session: Session, given: unknown): void {
  const settings = isRecord(given) && isRecord(given.terrace) ? given.terrace : given;
  if (!isRecord(settings) || Object.keys(settings).length === 0) return;
  const text = (name: string): string | undefined => {
    const value = settings[name] ?? "";
    if (typeof value === "string") return value ? portable(value) : undefined;
    void session.connection.window.showWarningMessage(`Terrace's setting "${name}" must be a path.`);
    return undefined;
  };
  const [root, [top = "/"]] = [text("root"), session.folders];
  session.workspace.choose({
    root: root === undefined || isAbsolute(root) ? root : `${top}/${root}`,
    variableFile: text("variableFile"),
  });
  session.changed();
}

/** The arguments are a file's address and a variable file, where "" is none. Without the second, the user is asked. */
async function choose(session: Session, [uri, given]: readonly unknown[]): Promise<void> {
  const { workspace, connection, open } = session;
  const path = typeof uri === "string" ? pathOf(uri) : [...open.keys()].at(-1);
  if (path === undefined || (given !== undefined && typeof given !== "string"))
    throw new ResponseError(ErrorCodes.InvalidParams, "Give the URI of a file, and the path of a variable file.");
  session.lookAtDisk();
  const { root, available } = await workspace.variableFiles(path);
  const titles = [...available, NONE].map((title) => ({ title }));
  const name = given ?? (await connection.window.showInformationMessage("Show values from:", ...titles))?.title;
  if (name === undefined) return;
  const file = name === "" || name === NONE ? undefined : portable(name);
  if (file !== undefined && workspace.text(isAbsolute(file) ? file : `${root}/${file}`) === undefined)
    throw new ResponseError(ErrorCodes.InvalidParams, `There is no file ${file} in ${root}.`);
  workspace.chooseVariableFile(root, file);
  session.changed();
}

export function answerChoices(session: Session): void {
  const { connection, workspace } = session;
  connection.onDidChangeConfiguration(({ settings }) => applySettings(session, settings));
  connection.onExecuteCommand(({ command, arguments: given = [] }) => {
    if (command !== CHOOSE_COMMAND)
      throw new ResponseError(ErrorCodes.InvalidParams, `There is no command ${command}.`);
    return choose(session, given);
  });
  // Every editor has a menu of code actions, while few have one of commands.
  connection.onCodeAction(
    answering(session, async ({ path }, { textDocument, context: { only, triggerKind } }) => {
      if (only ? !only.includes(CodeActionKind.Source) : triggerKind === CodeActionTriggerKind.Automatic) return [];
      const { available, chosen } = await workspace.variableFiles(path);
      const action = (title: string, file: string): CodeAction => ({
        title,
        kind: CodeActionKind.Source,
        command: { title, command: CHOOSE_COMMAND, arguments: [textDocument.uri, file] },
      });
      return [
        ...available.filter((file) => file !== chosen).map((file) => action(`Show values from ${file}`, file)),
        ...(chosen === undefined ? [] : [action(`Stop showing values from ${chosen}`, "")]),
      ];
    }),
  );
}
