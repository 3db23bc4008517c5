import { messageOf } from "@terrace/diagnostics";
import { EXAMPLES } from "../examples.ts";
import { isLink, workInFragment } from "../link.ts";
import { type Work, workToJson } from "../work.ts";
import { byId, element, notify, onClick } from "./dom.ts";
import { Editor } from "./editor.ts";
import { Engine } from "./engine.ts";
import { offerFileDialog } from "./file-dialog.ts";
import { drawProblems } from "./problems.ts";
import { Results } from "./results.ts";
import { offerShareDialog } from "./share-dialog.ts";
import { forget, lastTitle, noteTitle, onSavedElsewhere, save, savedTitles, savedWork } from "./shelf.ts";
import { quiet } from "./views.ts";

const TYPING_PAUSE_MS = 250;
const FIRST_TITLE = [...EXAMPLES.keys()][0] as string;

let title = FIRST_TITLE;
let state: string | undefined;
let timer: number | undefined;

function showStop(): void {
  byId("stop").hidden = !analyser.isSlow && !runner.isSlow;
}

// Two workers, so that a long plan does not hold up completion.
const [analyser, runner] = [new Engine(showStop), new Engine(showStop)];

const editor: Editor = new Editor(
  {
    completions: (offset) => analyser.call("completions", editor.files, editor.path, offset),
    hover: (offset) => analyser.call("hover", editor.files, editor.path, offset),
  },
  { onEdit: edited, onSwitch: analyse },
);
const work = (): Work => ({ files: editor.files, state });

const results = new Results({ engine: runner, editor, work }, () => {
  const applied = title;
  return (next) => {
    if (applied === title) state = next;
    save(applied, { files: (applied === title ? work() : (savedWork(applied) ?? work())).files, state: next });
  };
});

async function analyse(): Promise<void> {
  const { files, path } = editor;
  const isCurrent = (): boolean => files === editor.files && path === editor.path;
  const problems = await analyser.call("problems", files);
  if (!isCurrent()) return;
  editor.underline(problems ?? []);
  const nothing = quiet(
    problems ? "No problems. Ctrl-Space completes, and Ctrl-K shows the value at the cursor." : "Not checked.",
  );
  byId("problems").replaceChildren(...(problems?.length ? drawProblems(problems, editor) : [nothing]));
  const hints = problems && (await analyser.call("hints", files, path));
  if (isCurrent()) editor.hint(hints ?? []);
}

function refresh(): void {
  clearTimeout(timer);
  for (const engine of [analyser, runner]) if (engine.isSlow) engine.stop();
  analyse();
  results.draw();
}

function edited(): void {
  notify();
  save(title, work());
  results.outdate();
  clearTimeout(timer);
  timer = setTimeout(refresh, TYPING_PAUSE_MS);
}

function show(chosen: string, shown: Work, path?: string): void {
  [title, state] = [chosen, shown.state];
  noteTitle(title);
  const titles = [...new Set([...EXAMPLES.keys(), ...savedTitles()])];
  const list = byId<HTMLSelectElement>("works");
  list.replaceChildren(...titles.map((one) => element("option", {}, one)));
  list.value = title;
  byId("reset").replaceChildren(EXAMPLES.has(title) ? "Reset" : "Remove");
  editor.open(shown.files, path);
  refresh();
}

/** An example as it comes, with the state that its earlier version leaves. */
async function freshWork(chosen: string): Promise<Work | undefined> {
  const { files, applied } = EXAMPLES.get(chosen) ?? {};
  if (!files || !applied) return files && { files };
  const engine = new Engine(() => {});
  const planned = await engine.call("plan", { files: applied });
  const result = planned?.id === undefined ? undefined : await engine.call("apply", planned.id);
  engine.stop();
  return { files, state: result?.state };
}

let opening = 0;

async function open(chosen: string): Promise<void> {
  const turn = ++opening;
  const found = savedWork(chosen) ?? (await freshWork(chosen));
  if (turn !== opening) return;
  if (found) show(chosen, found, "main.tf");
  else await open(FIRST_TITLE);
}

/** A link's work gets a place of its own, unless it has one already. */
async function titleOfLink(): Promise<string | undefined> {
  const fragment = location.hash;
  if (!isLink(fragment)) return undefined;
  // A reload must bring back the edits, and not the link.
  history.replaceState(null, "", location.pathname + location.search);
  try {
    const shared = await workInFragment(fragment);
    for (let number = 1; ; number++) {
      const candidate = `Shared link ${number}`;
      const held = savedWork(candidate);
      if (!held) save(candidate, shared);
      if (!held || workToJson(held) === workToJson(shared)) return candidate;
    }
  } catch (thrown) {
    notify(`The link could not be opened. ${thrown instanceof SyntaxError ? "It is damaged." : messageOf(thrown)}`);
    return undefined;
  }
}

async function start(): Promise<void> {
  await open((await titleOfLink()) ?? lastTitle() ?? FIRST_TITLE);
}

byId("works").addEventListener("change", () => {
  notify();
  open(byId<HTMLSelectElement>("works").value);
});
onClick("reset", () => {
  if (savedWork(title) && !confirm(`Drop your files and state in "${title}"?`)) return;
  forget(title);
  open(title);
});
onClick("stop", () => {
  byId("view").focus();
  for (const engine of [analyser, runner]) if (engine.isSlow) engine.stop();
});
onClick("format", async () => {
  const { files, path } = editor;
  const text = await analyser.call("format", files, path);
  if (text !== undefined && text !== files.get(path) && files === editor.files && path === editor.path)
    editor.replaceText(text);
});
offerFileDialog(editor, (files, path) => {
  editor.open(files, path);
  edited();
});
offerShareDialog(work);
onSavedElsewhere((changed) => {
  const saved = changed === title && savedWork(title);
  if (saved) show(title, saved);
});
addEventListener("hashchange", start);
start();
