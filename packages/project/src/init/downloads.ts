import { formatSize, type WatchTransfer } from "@terrace/download";
import type { Session } from "../call/session.ts";

const QUIET_MS = 100;

/** Follows the downloads under way, and sends their sum as events. */
export function watchDownloads(session: Session): WatchTransfer {
  const running = new Set<{ received: number; total: number | undefined }>();
  let [finished, sentAt] = [0, 0];

  function send(): void {
    const transfers = [...running];
    const received = transfers.reduce((sum, { received }) => sum + received, 0);
    const total = transfers.reduce((sum, { total }) => sum + (total ?? Number.NaN), 0) || undefined;
    const size = received === 0 ? "" : `, ${formatSize(received)}${total ? ` of ${formatSize(total)}` : ""}`;
    const message = `Downloads: ${finished} done, ${running.size} under way${size}`;
    session.emit({ type: "download_progress", finished, running: running.size, received, total, message });
    sentAt = Date.now();
  }

  return () => {
    const transfer = { received: 0, total: undefined as number | undefined };
    running.add(transfer);
    send();
    return {
      update(received, total) {
        const isFirst = transfer.received === 0;
        Object.assign(transfer, { received, total });
        if (isFirst || Date.now() - sentAt >= QUIET_MS) send();
      },
      end() {
        running.delete(transfer);
        finished++;
        send();
      },
    };
  };
}
