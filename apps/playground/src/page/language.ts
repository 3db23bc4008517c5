import { autocompletion, type Completion as Option, snippet } from "@codemirror/autocomplete";
import { type Extension, StateEffect, StateField } from "@codemirror/state";
import {
  activateHover,
  closeHoverTooltips,
  Decoration,
  type DecorationSet,
  EditorView,
  hoverTooltip,
  keymap,
  WidgetType,
} from "@codemirror/view";
import type { Completion, Completions, Hover, InlayHint } from "@terrace/analysis";
import { element } from "./dom.ts";

/** Answers about the file that is open. Each gives nothing if the worker was stopped. */
export interface Answers {
  completions(offset: number): Promise<Completions | undefined>;
  hover(offset: number): Promise<Hover | undefined>;
}

const ICONS: Record<Completion["kind"], string> = {
  block: "class",
  argument: "property",
  attribute: "property",
  function: "function",
  variable: "variable",
  module: "namespace",
  type: "type",
  keyword: "keyword",
};

function optionOf({ label, kind, detail, documentation, text, snippet: template }: Completion): Option {
  return {
    label,
    type: ICONS[kind],
    apply: template ? snippet(template) : text,
    ...(detail && { detail }),
    ...(documentation && { info: documentation }),
  };
}

class Hint extends WidgetType {
  readonly label: string;

  constructor(label: string) {
    super();
    this.label = label;
  }

  override eq(other: Hint): boolean {
    return other.label === this.label;
  }

  toDOM(): HTMLElement {
    return element("span", { class: "hint" }, this.label);
  }
}

/** Replaces the values that are drawn in the text. */
export const setHints = StateEffect.define<readonly InlayHint[]>();

const hints = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(shown, { effects, changes }) {
    const given = effects.find((effect) => effect.is(setHints))?.value;
    if (!given) return shown.map(changes);
    return Decoration.set(
      given.map(({ offset, label }) => Decoration.widget({ widget: new Hint(label), side: 1 }).range(offset)),
      true,
    );
  },
  provide: (field) => EditorView.decorations.from(field),
});

function hoverAtCursor(view: EditorView): boolean {
  activateHover(view, view.state.selection.main.head, 1, {
    until: (change) => change.docChanged || !!change.selection,
  });
  return true;
}

function closeHover(view: EditorView): boolean {
  view.dispatch({ effects: closeHoverTooltips });
  return false;
}

/** Completion, hover and values in the text. */
export const language = (answers: Answers): Extension => [
  hints,
  keymap.of([
    { key: "Mod-k", run: hoverAtCursor, preventDefault: true },
    { key: "Escape", run: closeHover },
  ]),
  autocompletion({
    override: [
      async (context) => {
        if (!context.explicit && !context.matchBefore(/(?:[A-Za-z_][\w-]*|\.)$/)) return null;
        const found = await answers.completions(context.pos);
        return found ? { from: found.start, options: found.items.map(optionOf), validFor: /^[\w-]*$/ } : null;
      },
    ],
  }),
  hoverTooltip(
    async (_view, offset) => {
      const found = await answers.hover(offset);
      if (!found) return null;
      const parts = found.parts.map(({ kind, text }) => element(kind === "code" ? "pre" : "p", {}, text));
      return {
        pos: found.start,
        end: found.end,
        create: () => ({ dom: element("div", { class: "hover" }, ...parts) }),
      };
    },
    { hideOnChange: true },
  ),
];
