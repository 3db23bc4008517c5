import { type Paint, printable } from "@terrace/render/style";
import { type Footer, flush, setFooter } from "../terminal/output.ts";
import { type Activity, duration, type Work } from "./activity.ts";

const FRAME_MS = 100;
/** A run that ends sooner never moves the cursor. */
const QUIET_MS = 300;
const MOST_RUNNING = 10;

export interface Window {
  readonly columns: number;
  readonly rows: number;
}

/** Drops the middle, as the two ends of an address tell the most. */
function shorten(text: string, most: number): string {
  const characters = [...text];
  if (characters.length <= most) return text;
  const head = Math.floor((most - 1) / 3);
  return most < 1
    ? ""
    : `${characters.slice(0, head).join("")}…${characters.slice(characters.length - (most - 1 - head)).join("")}`;
}

function workLine({ name, doing, since }: Work, now: number, room: number, paint: Paint): string {
  const elapsed = duration(Math.floor((now - since) / 1000));
  const state = room < 40 ? ` ${elapsed}` : `: ${doing}... ${elapsed}`;
  return `  ${shorten(printable(name), room - 2 - state.length)}${paint.dim(state)}`;
}

/** The counts, then what has been running longest. It fits the window, and costs the same however large the run. */
export function liveLines(activity: Activity, now: number, { columns, rows }: Window, paint: Paint): string[] {
  const { title, since, running, done, failed, waiting } = activity;
  const room = columns - 1;
  const counts = `${done} done, ${failed > 0 ? `${failed} failed, ` : ""}${running.size} running, ${waiting} waiting`;
  const heading = `${title} (${duration(Math.floor((now - since) / 1000))})`;
  const full = done + failed + running.size + waiting === 0 ? heading : `${heading}: ${counts}`;
  const lines = [paint.bold(full.length <= room ? full : shorten(counts, room))];
  const most = Math.min(MOST_RUNNING, rows - 4);
  for (const work of running.values()) {
    if (lines.length > most) {
      if (most > 0) lines.push(paint.dim(shorten(`  … and ${running.size - most} more`, room)));
      break;
    }
    lines.push(workLine(work, now, room, paint));
  }
  return lines;
}

/**
 * Keeps an activity on show under the output. The cursor rests on an empty line above it, so that an echoed Ctrl-C,
 * a stray Enter or a resized window cannot make the next frame erase anything else.
 */
export class LiveDisplay implements Footer {
  readonly #activity: Activity;
  readonly #paint: Paint;
  readonly #timer = setInterval(() => this.refresh(), FRAME_MS / 2).unref();
  #lastFrame = 0;
  #shown = "";

  constructor(activity: Activity, paint: Paint) {
    this.#activity = activity;
    this.#paint = paint;
    setFooter(this);
  }

  /** Paints a frame if one is due. Call it as work goes on, as a busy run keeps timers waiting. */
  refresh(): void {
    if (performance.now() - this.#lastFrame < FRAME_MS) return;
    flush();
    this.#lastFrame = performance.now();
  }

  end(): void {
    clearInterval(this.#timer);
    setFooter(undefined);
  }

  replace(displaced: boolean, last: boolean): readonly [erase: string, draw: string] {
    const next = last ? "" : this.#frame();
    if (next === this.#shown && !displaced) return ["", ""];
    const erase = this.#shown && "\r\x1b[J";
    this.#shown = next;
    return [erase, next];
  }

  #frame(): string {
    const now = performance.now();
    if (now - this.#activity.since < QUIET_MS) return "";
    const window = { columns: process.stdout.columns || 80, rows: process.stdout.rows || 24 };
    const lines = liveLines(this.#activity, now, window, this.#paint);
    // Wrapping is off meanwhile, as wide characters could still overflow a line.
    return `\x1b[?7l\n${lines.join("\n")}\x1b[?7h\x1b[${lines.length}A\r`;
  }
}
