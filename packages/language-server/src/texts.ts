import type { Place, Span, Workspace } from "@terrace/analysis";
import type { Location, Range } from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { uriOf } from "./addresses.ts";

/** Turns the workspace's places into the protocol's. It serves one answer, during which no text changes. */
export class Texts {
  readonly #workspace: Workspace;
  readonly #documents: Map<string, TextDocument>;

  /** An open file keeps the address that its client wrote, as not every client sees that two are the same. */
  constructor(workspace: Workspace, open: ReadonlyMap<string, TextDocument>) {
    this.#workspace = workspace;
    this.#documents = new Map(open);
  }

  at(path: string): TextDocument {
    const document =
      this.#documents.get(path) ?? TextDocument.create(uriOf(path), "", 0, this.#workspace.text(path) ?? "");
    this.#documents.set(path, document);
    return document;
  }

  range(path: string, { start, end }: Span): Range {
    const document = this.at(path);
    return { start: document.positionAt(start), end: document.positionAt(end) };
  }

  location(place: Place): Location {
    return { uri: this.at(place.path).uri, range: this.range(place.path, place) };
  }
}
