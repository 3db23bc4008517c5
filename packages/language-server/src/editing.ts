// The requests that answer with edits.
import type { Span } from "@terrace/analysis";
import { answering } from "./answering.ts";
import type { Session } from "./session.ts";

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

export function answerEditing(session: Session): void {
  const { connection, workspace } = session;
  connection.onDocumentFormatting(
    answering(session, async ({ path, texts }) => {
      const before = texts.at(path).getText();
      const edits = differences(before, workspace.format(path) ?? before);
      return edits.map((edit) => ({ range: texts.range(path, edit), newText: edit.text }));
    }),
  );
}
