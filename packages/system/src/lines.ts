import type { Readable } from "node:stream";

const LONGEST_LINE = 1 << 16;

/** Hands on a stream's text by lines, without their endings. A very long line comes in pieces, so memory stays bounded. */
export function forwardLines(stream: Readable, output: (line: string) => void): void {
  let partial = "";
  stream.setEncoding("utf8").on("data", (text: string) => {
    const lines = (partial + text).split("\n");
    partial = (lines.at(-1) as string).length > LONGEST_LINE ? "" : (lines.pop() as string);
    for (const line of lines) output(line.replace(/\r$/, ""));
  });
  stream.on("end", () => partial !== "" && output(partial));
}
