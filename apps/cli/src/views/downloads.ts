import type { ProjectEvent } from "@terrace/project";
import { printable } from "@terrace/render/style";
import { isTerminal, write } from "../terminal/output.ts";
import type { View } from "./view.ts";

const ERASE_LINE = "\r\x1b[K";

/** Draws an installation: lines that stay, and on a terminal one below them that follows the downloads under way. */
export function drawDownloads(view: View): (event: ProjectEvent) => void {
  const isLive = !view.json && process.env.TERM !== "dumb" && isTerminal("stdout");
  let status = "";
  return (event) => {
    if (!("message" in event)) return;
    if (status) write("stdout", ERASE_LINE);
    if (event.type !== "download_progress") view.say(printable(event.message));
    else status = isLive && event.running > 0 ? `${event.message} ` : "";
    if (status) write("stdout", status);
  };
}
