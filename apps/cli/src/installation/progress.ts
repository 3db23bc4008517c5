import { formatSize, type WatchTransfer } from "@terrace/download";
import { printable } from "@terrace/render/style";
import { isTerminal, write } from "../terminal/output.ts";
import type { View } from "../views/view.ts";

const REDRAW_MS = 100;
const ERASE_LINE = "\r\x1b[K";

/** Lines that stay, and on a terminal one below them that follows the downloads under way. */
export function downloadProgress(view: View): { say(line: string): void; watchTransfer: WatchTransfer } {
  const isLive = !view.json && process.env.TERM !== "dumb" && isTerminal("stdout");
  const running = new Set<{ received: number; total: number | undefined }>();
  let [finished, drawnAt, isDrawn] = [0, 0, false];

  function erase(): void {
    if (isDrawn) write("stdout", ERASE_LINE);
    isDrawn = false;
  }

  function draw(): void {
    erase();
    if (!isLive || running.size === 0) return;
    const transfers = [...running];
    const received = transfers.reduce((sum, { received }) => sum + received, 0);
    const total = transfers.reduce((sum, { total }) => sum + (total ?? Number.NaN), 0);
    const size = received === 0 ? "" : `, ${formatSize(received)}${total ? ` of ${formatSize(total)}` : ""}`;
    write("stdout", `Downloads: ${finished} done, ${running.size} under way${size} `);
    [drawnAt, isDrawn] = [Date.now(), true];
  }

  return {
    say(line) {
      erase();
      view.say(printable(line));
      draw();
    },
    watchTransfer() {
      const transfer = { received: 0, total: undefined as number | undefined };
      running.add(transfer);
      draw();
      return {
        update(received, total) {
          const isFirst = transfer.received === 0;
          Object.assign(transfer, { received, total });
          if (isFirst || Date.now() - drawnAt >= REDRAW_MS) draw();
        },
        end() {
          running.delete(transfer);
          finished++;
          draw();
        },
      };
    },
  };
}
