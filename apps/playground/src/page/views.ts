import type { Work } from "../work.ts";
import type { Painted, Planned, Result } from "../worker/runs.ts";
import { element, painted, question } from "./dom.ts";
import type { Editor } from "./editor.ts";
import type { Engine } from "./engine.ts";
import { drawPicture } from "./picture.ts";
import { drawProblems } from "./problems.ts";

const MOST_ENTRIES = 20;
const CHARACTER_WIDTH = 8;

/** What the views work with. */
export interface Desk {
  readonly engine: Engine;
  readonly editor: Editor;
  work(): Work;
}

/** What a view shows, and the plan in it that can be applied, if there is one. */
export interface Drawn {
  readonly nodes: readonly Node[];
  readonly planId?: string | undefined;
}

/** Gives nothing if the worker was stopped. */
type View = () => Promise<Drawn | undefined>;

export const quiet = (text: string): HTMLElement => element("p", { class: "quiet" }, text);

const drawText = (result: Result<Painted> | undefined, editor: Editor): Node[] =>
  result
    ? [...drawProblems(result.problems, editor), ...(result.text ? [painted(result.text)] : [])]
    : [quiet("Stopped.")];

function whyBox({ engine, editor }: Desk, { id, addresses }: Planned): HTMLElement {
  const answer = element("div", { "aria-live": "polite" });
  const [form, input] = question("An address, or nothing for the whole plan", "Why?", async (address) => {
    const width = Math.max(30, Math.floor(form.clientWidth / CHARACTER_WIDTH));
    answer.replaceChildren(...drawText(await engine.call("explain", id, address, width), editor));
  });
  input.setAttribute("list", "changes");
  const suggestions = element("datalist", { id: "changes" }, ...addresses.map((value) => element("option", { value })));
  return element("div", { class: "why" }, form, suggestions, answer);
}

const planView =
  (desk: Desk): View =>
  async () => {
    const result = await desk.engine.call("plan", desk.work());
    if (!result) return undefined;
    const why = result.id === undefined ? [] : [whyBox(desk, result as Planned)];
    return { nodes: [...why, ...drawText(result, desk.editor)], planId: result.applyable ? result.id : undefined };
  };

const graphView =
  ({ engine, editor, work }: Desk): View =>
  async () => {
    const result = await engine.call("picture", work());
    if (!result?.picture) return result && { nodes: drawProblems(result.problems, editor) };
    if (result.picture.blocks.length === 0) return { nodes: [quiet("There are no resources to draw.")] };
    return { nodes: [quiet("An arrow points from a resource to what it needs."), drawPicture(result.picture)] };
  };

const stateView =
  ({ engine, editor, work }: Desk): View =>
  async () => {
    if (!work().state) return { nodes: [quiet("Nothing has been applied yet.")] };
    const result = await engine.call("state", work());
    return result && { nodes: drawText(result, editor) };
  };

function consoleView({ engine, editor, work }: Desk): View {
  const log = element("div", { role: "log" });
  const typed: string[] = [];
  let recalled = 0;
  const [form, input] = question("An expression, such as var.region", "Evaluate", async (text) => {
    if (text === "") return;
    recalled = typed.push(text);
    input.value = "";
    const entry = element("div", { class: "entry" }, element("pre", { class: "quiet" }, `> ${text}`));
    log.append(entry);
    if (log.childElementCount > MOST_ENTRIES) log.firstElementChild?.remove();
    entry.append(...drawText(await engine.call("evaluate", work(), text), editor));
    form.scrollIntoView({ block: "nearest" });
  });
  input.addEventListener("keydown", (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    recalled = Math.max(0, Math.min(typed.length, recalled + step));
    input.value = typed[recalled] ?? "";
  });
  const nodes = [quiet("Expressions see the root module, and resources as they were last applied."), log, form];
  return async () => ({ nodes });
}

/** By the name on the tab. */
export const viewsOf = (desk: Desk): ReadonlyMap<string, View> =>
  new Map([
    ["Plan", planView(desk)],
    ["Graph", graphView(desk)],
    ["Console", consoleView(desk)],
    ["State", stateView(desk)],
  ]);
