// The requests that answer with edits.
import type { Edit, Span } from "@terrace/analysis";
import {
  CreateFile,
  LSPErrorCodes,
  ResponseError,
  TextDocumentEdit,
  type TextEdit,
  type WorkspaceEdit,
} from "vscode-languageserver";
import { answering } from "./answering.ts";
import type { Session } from "./session.ts";
import type { Texts } from "./texts.ts";

/** Formatting seldom adds or removes a line, and an edit for each line that differs leaves the cursor where it is. */
function differences(before: string, after: string): (Span & { text: string })[] {
  const [old, fresh] = [before.split(/(?<=\n)/), after.split(/(?<=\n)/)];
  if (old.length !== fresh.length) return [{ start: 0, end: before.length, text: after }];
  let end = 0;
  return old.flatMap((line, index) => {
    end += line.length;
    const text = fresh[index] ?? "";
    return text === line ? [] : [{ start: end - line.length, end, text }];
  });
}

const refused = (reason: string): Error => new ResponseError(LSPErrorCodes.RequestFailed, reason);

/** With versions where the client takes them, so that it applies no edit to a text that has changed since. */
function workspaceEdit({ client, workspace, open }: Session, texts: Texts, all: readonly Edit[]): WorkspaceEdit {
  const { documentChanges, resourceOperations } = client.workspace?.workspaceEdit ?? {};
  const paths = [...new Set(all.map(({ path }) => path))];
  const missing = paths.filter((path) => workspace.text(path) === undefined);
  if (missing[0] && !(documentChanges && resourceOperations?.includes("create")))
    throw refused(
      `The moved block needs the file ${missing[0]}, which this editor cannot make. Make it, and rename again.`,
    );
  const changes = paths.map((path) =>
    TextDocumentEdit.create(
      { uri: texts.at(path).uri, version: open.get(path)?.version ?? null },
      all.filter((edit) => edit.path === path).map((edit) => ({ range: texts.range(path, edit), newText: edit.text })),
    ),
  );
  if (documentChanges)
    return { documentChanges: [...missing.map((path) => CreateFile.create(texts.at(path).uri)), ...changes] };
  return {
    changes: Object.fromEntries(changes.map(({ textDocument, edits }) => [textDocument.uri, edits as TextEdit[]])),
  };
}

export function answerEditing(session: Session): void {
  const { connection, workspace } = session;
  connection.onPrepareRename(
    answering(session, async ({ path, offset, texts }) => {
      const found = await workspace.renameable(path, offset);
      if ("refusal" in found) throw refused(found.refusal);
      return texts.range(path, found);
    }),
  );
  connection.onRenameRequest(
    answering(session, async ({ path, offset, texts }, { newName }) => {
      // An edit of a saved file must fit that file as it is now.
      session.lookAtDisk();
      const { version } = session;
      const renaming = await workspace.rename(path, offset, newName);
      if ("refusal" in renaming) throw refused(renaming.refusal);
      if (version !== session.version) throw refused("A file changed during the rename. Try again.");
      return workspaceEdit(session, texts, renaming.edits);
    }),
  );
  connection.onDocumentFormatting(
    answering(session, async ({ path, texts }) => {
      const before = texts.at(path).getText();
      const edits = differences(before, workspace.format(path) ?? before);
      return edits.map((edit) => ({ range: texts.range(path, edit), newText: edit.text }));
    }),
  );
}
