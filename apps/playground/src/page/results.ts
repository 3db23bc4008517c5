import type { Problem } from "@terrace/analysis";
import { byId, onClick } from "./dom.ts";
import { drawProblems } from "./problems.ts";
import { drawTabs } from "./tabs.ts";
import { type Desk, quiet, viewsOf } from "./views.ts";

/** The views beside the editor, and the Apply button, which applies only the very plan that is shown. */
export class Results {
  readonly #desk: Desk;
  readonly #views: ReturnType<typeof viewsOf>;
  readonly #panel = byId("view");
  #name = "Plan";
  #planId: string | undefined;
  /** Counts changes, so that an answer about older work is dropped. */
  #revision = 0;

  /** `applying` is called as an apply starts, and gives what takes its state. */
  constructor(desk: Desk, applying: () => (state: string) => void) {
    this.#desk = desk;
    this.#views = viewsOf(desk);
    // The keyboard must be able to scroll it.
    this.#panel.tabIndex = 0;
    onClick("apply", () => this.#apply(applying()));
  }

  /** What is shown is no longer true. */
  outdate(): void {
    this.#revision++;
    this.#offer(undefined);
    this.#panel.setAttribute("aria-busy", "true");
  }

  /** `above` is shown before the view. */
  async draw(above: readonly Node[] = []): Promise<void> {
    this.outdate();
    const revision = this.#revision;
    drawTabs(byId("views"), [...this.#views.keys()], this.#name, (name) => this.#switchTo(name));
    this.#panel.setAttribute("aria-label", this.#name);
    const drawn = await this.#views.get(this.#name)?.();
    if (revision !== this.#revision) return;
    const nodes = [...above, ...(drawn?.nodes ?? [quiet("Stopped. Edit a file, or choose a view, to run again.")])];
    // Putting the same nodes back would take the focus from the console.
    if (nodes[0] !== this.#panel.firstChild) this.#panel.replaceChildren(...nodes);
    this.#panel.setAttribute("aria-busy", "false");
    this.#offer(drawn?.planId);
  }

  #switchTo(name: string): void {
    this.#name = name;
    this.#panel.scrollTop = 0;
    this.draw();
  }

  /** The button is never `disabled`, which would drop the focus that is on it. */
  #offer(planId: string | undefined): void {
    this.#planId = planId;
    byId("apply").setAttribute("aria-disabled", String(planId === undefined));
  }

  async #apply(keep: (state: string) => void): Promise<void> {
    const id = this.#planId;
    if (id === undefined) return;
    this.outdate();
    const result = await this.#desk.engine.call("apply", id);
    if (result?.state) keep(result.state);
    const problems: readonly Problem[] = result?.problems ?? [];
    const hasFailed = problems.some(({ severity }) => severity === "error");
    const outcome = !result
      ? "The apply was stopped, and changed nothing."
      : hasFailed
        ? "The apply failed."
        : "Applied.";
    await this.draw([...drawProblems(problems, this.#desk.editor), quiet(`${outcome} The next plan:`)]);
  }
}
