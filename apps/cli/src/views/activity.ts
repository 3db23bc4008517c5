import type { ActionEvent, ResourceEvent } from "@terrace/project";

/** Something that has started and not yet ended. Times are from `performance.now`. */
export interface Work {
  readonly name: string;
  readonly doing: string;
  readonly since: number;
  readonly event: ResourceEvent | ActionEvent;
  reminders: number;
}

export const duration = (seconds: number): string =>
  seconds < 60 ? `${seconds}s` : `${Math.floor(seconds / 60)}m${seconds % 60}s`;

/** How far a plan or an apply has come. */
export class Activity {
  readonly title: string;
  readonly since = performance.now();
  /** The oldest first. */
  readonly running = new Map<string, Work>();
  done = 0;
  failed = 0;
  waiting: number;
  readonly #expected: ResourceEvent["type"];

  /** `count` events of the type `expected` are still to come. */
  constructor(title: string, expected: ResourceEvent["type"], count: number) {
    this.title = title;
    this.#expected = expected;
    this.waiting = count;
  }

  start(name: string, doing: string, event: Work["event"]): void {
    this.running.set(`${doing} ${name}`, { name, doing, event, since: performance.now(), reminders: 0 });
    if (event.type === this.#expected && this.waiting > 0) this.waiting--;
  }

  /** Gives the seconds that the work took. */
  finish(name: string, doing: string, { type }: Work["event"]): number {
    const key = `${doing} ${name}`;
    const work = this.running.get(key);
    this.running.delete(key);
    if (type.endsWith("errored")) this.failed++;
    // Opening and closing an ephemeral resource is no step of the plan.
    else if (!type.startsWith("ephemeral")) this.done++;
    return work ? Math.round((performance.now() - work.since) / 1000) : 0;
  }
}
