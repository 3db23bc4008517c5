import { setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { InlayHint, Place, Problem } from "@terrace/analysis";
import { basicSetup } from "codemirror";
import { hcl } from "codemirror-lang-hcl";
import { type Files, MOST_CHARACTERS, sizeOf } from "../work.ts";
import { byId, notify } from "./dom.ts";
import { type Answers, language, setHints } from "./language.ts";
import { look } from "./look.ts";
import { drawTabs } from "./tabs.ts";

/** The files' tabs and their text. Each file keeps its own history while the work is open. */
export class Editor {
  readonly #view = new EditorView({ parent: byId("editor") });
  readonly #answers: Answers;
  readonly #listeners: { onEdit(): void; onSwitch(): void };
  #others = new Map<string, EditorState>();
  /** A new map after each edit, so that an answer can tell whether it is still about these. */
  files: Files = new Map();
  path = "";

  constructor(answers: Answers, listeners: { onEdit(): void; onSwitch(): void }) {
    this.#answers = answers;
    this.#listeners = listeners;
  }

  /** Opens other work, or the same with other files. It tells no listener. */
  open(files: Files, wanted: string = this.path): void {
    const kept = [...this.#others.set(this.path, this.#view.state)];
    this.#others = new Map(kept.filter(([path, state]) => files.get(path) === state.doc.toString()));
    this.files = files;
    this.#show(files.has(wanted) ? wanted : ([...files.keys()][0] as string));
  }

  /** Selects a place, if it is in one of the files. */
  goTo({ path, start, end }: Place): void {
    if (!this.files.has(path)) return;
    if (path !== this.path) this.#switchTo(path);
    this.#view.dispatch({ selection: { anchor: this.#within(start), head: this.#within(end) }, scrollIntoView: true });
    this.#view.focus();
  }

  /** An edit that can be undone. */
  replaceText(text: string): void {
    const { doc, selection } = this.#view.state;
    const anchor = Math.min(selection.main.head, text.length);
    this.#view.dispatch({ changes: { from: 0, to: doc.length, insert: text }, selection: { anchor } });
  }

  underline(problems: readonly Problem[]): void {
    const marks = problems.flatMap(({ severity, summary, detail, place }) =>
      place?.path === this.path
        ? [{ from: this.#within(place.start), to: this.#within(place.end), severity, message: `${summary}\n${detail}` }]
        : [],
    );
    this.#view.dispatch(setDiagnostics(this.#view.state, marks));
  }

  hint(hints: readonly InlayHint[]): void {
    this.#view.dispatch({ effects: setHints.of(hints) });
  }

  #within(offset: number): number {
    return Math.min(offset, this.#view.state.doc.length);
  }

  #switchTo(path: string): void {
    this.#others.set(this.path, this.#view.state);
    this.#show(path);
    this.#listeners.onSwitch();
  }

  #show(path: string): void {
    this.path = path;
    this.#view.setState(this.#others.get(path) ?? this.#stateOf(path));
    drawTabs(byId("files"), [...this.files.keys()], path, (other) => this.#switchTo(other));
  }

  #stateOf(path: string): EditorState {
    return EditorState.create({
      doc: this.files.get(path) ?? "",
      extensions: [
        language(this.#answers),
        basicSetup,
        hcl(),
        look,
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": path, tabindex: "0" }),
        EditorState.changeFilter.of(({ startState, newDoc }) => {
          const fits = sizeOf(this.files) - startState.doc.length + newDoc.length <= MOST_CHARACTERS;
          if (!fits) notify(`That was left out: the files can have at most ${MOST_CHARACTERS} characters together.`);
          return fits;
        }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (!docChanged) return;
          this.files = new Map(this.files).set(path, state.doc.toString());
          this.#listeners.onEdit();
        }),
      ],
    });
  }
}
