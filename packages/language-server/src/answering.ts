import { type CancellationToken, LSPErrorCodes, type Position, ResponseError } from "vscode-languageserver";
import { pathOf } from "./addresses.ts";
import type { Session } from "./session.ts";
import type { Texts } from "./texts.ts";

/** What a request is about. */
export interface Question {
  readonly path: string;
  /** Zero if the request has no position. */
  readonly offset: number;
  readonly texts: Texts;
}

interface Params {
  readonly textDocument: { readonly uri: string };
  readonly position?: Position;
}

/** Makes a handler that answers null about what is no file, and gives up if the text changes under it. */
export function answering<Given extends Params, Result>(
  session: Session,
  answer: (question: Question, params: Given) => Promise<Result | undefined>,
): (params: Given, token: CancellationToken) => Promise<Result | null> {
  return async (params, token) => {
    if (token.isCancellationRequested) throw new ResponseError(LSPErrorCodes.RequestCancelled, "It was cancelled.");
    const path = pathOf(params.textDocument.uri);
    if (path === undefined) return null;
    const [{ edits }, texts] = [session, session.texts()];
    const offset = params.position ? texts.at(path).offsetAt(params.position) : 0;
    const result = await answer({ path, offset, texts }, params);
    if (edits !== session.edits) throw new ResponseError(LSPErrorCodes.ContentModified, "The text has changed.");
    return result ?? null;
  };
}
