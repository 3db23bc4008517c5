import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

/** The editor's colours, all from the page's style sheet, so that they follow light and dark. */
export const look: Extension = [
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: [tags.typeName, tags.keyword], color: "var(--violet)" },
      { tag: [tags.string, tags.labelName], color: "var(--green)" },
      { tag: [tags.number, tags.bool, tags.null], color: "var(--yellow)" },
      { tag: [tags.function(tags.variableName), tags.special(tags.brace)], color: "var(--blue)" },
      { tag: tags.comment, color: "var(--quiet)" },
    ]),
  ),
  EditorView.theme({
    "&": { height: "100%" },
    "&.cm-focused": { outline: "none" },
    "&.cm-focused .cm-gutters": { borderRightColor: "var(--accent)" },
    ".cm-scroller": { font: "var(--code)" },
    ".cm-gutters": { background: "var(--paper)", color: "var(--quiet)", borderRightColor: "var(--line)" },
    ".cm-activeLine, .cm-activeLineGutter": { background: "none" },
    "&.cm-focused .cm-activeLine, &.cm-focused .cm-activeLineGutter": { background: "var(--wash)" },
    ".cm-cursor": { borderLeftColor: "var(--ink)" },
    ".cm-selectionBackground": { background: "color-mix(in srgb, var(--blue) 25%, transparent) !important" },
    ".cm-tooltip, .cm-panels, .cm-foldPlaceholder, .cm-button, .cm-textfield": {
      background: "var(--page)",
      color: "var(--ink)",
      border: "1px solid var(--line)",
    },
    ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "var(--accent)", color: "var(--paper)" },
    ".cm-diagnostic": { maxWidth: "min(480px, 90vw)" },
  }),
];
