// The requests that change nothing.
import type { Completion, Outline } from "@terrace/analysis";
import {
  type CompletionItem,
  CompletionItemKind,
  CompletionItemTag,
  type DocumentSymbol,
  InsertTextFormat,
  type Range,
  SymbolKind,
} from "vscode-languageserver";
import { answering } from "./answering.ts";
import { markupOf } from "./markdown.ts";
import type { Session } from "./session.ts";

const COMPLETION_KINDS: Record<Completion["kind"], CompletionItemKind> = {
  block: CompletionItemKind.Struct,
  argument: CompletionItemKind.Property,
  attribute: CompletionItemKind.Field,
  function: CompletionItemKind.Function,
  variable: CompletionItemKind.Variable,
  module: CompletionItemKind.Module,
  type: CompletionItemKind.Class,
  keyword: CompletionItemKind.Keyword,
};

const SYMBOL_KINDS = new Map<string, SymbolKind>([
  ["variable", SymbolKind.Variable],
  ["local", SymbolKind.Constant],
  ["argument", SymbolKind.Property],
  ["output", SymbolKind.Field],
  ["module", SymbolKind.Module],
  ["resource", SymbolKind.Class],
]);

const symbolKindOf = (kind: string): SymbolKind => SYMBOL_KINDS.get(kind) ?? SymbolKind.Struct;

function itemOf(completion: Completion, index: number, range: Range, takesSnippets: boolean): CompletionItem {
  const { label, kind, detail, documentation, deprecated, text } = completion;
  const snippet = takesSnippets ? completion.snippet : undefined;
  return {
    label,
    kind: COMPLETION_KINDS[kind],
    detail,
    documentation: documentation ? { kind: "plaintext", value: documentation } : undefined,
    tags: deprecated ? [CompletionItemTag.Deprecated] : undefined,
    sortText: String(index).padStart(5, "0"),
    insertTextFormat: snippet ? InsertTextFormat.Snippet : InsertTextFormat.PlainText,
    textEdit: { range, newText: snippet ?? text },
  };
}

export function answerReading(session: Session): void {
  const { connection, workspace } = session;
  connection.onCompletion(
    answering(session, async ({ path, offset, texts }) => {
      const found = await workspace.completions(path, offset);
      const takesSnippets = session.client.textDocument?.completion?.completionItem?.snippetSupport === true;
      const range = texts.range(path, found);
      return found.items.map((item, index) => itemOf(item, index, range, takesSnippets));
    }),
  );
  connection.onHover(
    answering(session, async ({ path, offset, texts }) => {
      const hover = await workspace.hover(path, offset);
      const formats = session.client.textDocument?.hover?.contentFormat;
      return hover && { range: texts.range(path, hover), contents: markupOf(hover.parts, formats) };
    }),
  );
  connection.onSignatureHelp(
    answering(session, async ({ path, offset }) => {
      const found = await workspace.signature(path, offset);
      if (!found) return undefined;
      const { label, documentation, active } = found;
      const takesOffsets =
        session.client.textDocument?.signatureHelp?.signatureInformation?.parameterInformation?.labelOffsetSupport;
      const parameters = found.parameters.map(({ start, end }) => ({
        label: takesOffsets ? ([start, end] as [number, number]) : label.slice(start, end),
      }));
      return { signatures: [{ label, documentation, parameters }], activeSignature: 0, activeParameter: active };
    }),
  );
  connection.onDefinition(
    answering(session, async ({ path, offset, texts }) => {
      const place = await workspace.definition(path, offset);
      return place && texts.location(place);
    }),
  );
  connection.onReferences(
    answering(session, async ({ path, offset, texts }, { context }) => {
      const places = await workspace.references(path, offset, { declaration: context?.includeDeclaration });
      return places.map((place) => texts.location(place));
    }),
  );
  connection.onDocumentSymbol(
    answering(session, async ({ path, texts }) => {
      const symbolOf = (outline: Outline): DocumentSymbol => ({
        // The protocol forbids an empty name, which JSON allows.
        name: outline.name.trim() || '""',
        kind: symbolKindOf(outline.kind),
        range: texts.range(path, outline),
        selectionRange: texts.range(path, outline.nameSpan),
        children: outline.children.map(symbolOf),
      });
      const symbols = (await workspace.symbols(path)).map(symbolOf);
      if (session.client.textDocument?.documentSymbol?.hierarchicalDocumentSymbolSupport) return symbols;
      const { uri } = texts.at(path);
      const flat = symbols.flatMap((symbol) => [symbol, ...(symbol.children ?? [])]);
      return flat.map(({ name, kind, range }) => ({ name, kind, location: { uri, range } }));
    }),
  );
  connection.onWorkspaceSymbol(({ query }) => {
    const texts = session.texts();
    return workspace
      .search(query)
      .map((one) => ({ name: one.name, kind: symbolKindOf(one.kind), location: texts.location(one) }));
  });
  connection.languages.inlayHint.on(
    answering(session, async ({ path, texts }, { range }) => {
      const document = texts.at(path);
      const hints = await workspace.inlayHints(path, {
        start: document.offsetAt(range.start),
        end: document.offsetAt(range.end),
      });
      return hints.map(({ offset, label }) => ({ position: document.positionAt(offset), label, paddingLeft: true }));
    }),
  );
}
