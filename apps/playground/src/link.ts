// A link holds the work itself, deflated, in its fragment, which a browser sends to no server.
import { type Work, workFromJson, workToJson } from "./work.ts";

const PREFIX = "#work=";
const MOST_BYTES = 2_000_000;
/** How much is inflated at a time. It can grow a thousandfold. */
const SLICE = 1024;

export const isLink = (fragment: string): boolean => fragment.startsWith(PREFIX);

/** The fragment of a link to some work. Rejects if it is more than a link can open. */
export async function fragmentOf(work: Work): Promise<string> {
  const json = new Blob([workToJson(work)]);
  if (json.size > MOST_BYTES) throw new Error("This work is too large for a link.");
  const deflated = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(deflated), (byte) => String.fromCharCode(byte)).join(""));
  return PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Gives nothing as soon as the text is past the limit. */
async function inflated(encoded: string): Promise<string | undefined> {
  const bytes = Uint8Array.from(atob(encoded.replaceAll("-", "+").replaceAll("_", "/")), (one) => one.charCodeAt(0));
  let [offset, size] = [0, 0];
  const source = new ReadableStream<BufferSource>({
    pull(controller) {
      if (offset >= bytes.length) controller.close();
      else controller.enqueue(bytes.subarray(offset, offset + SLICE));
      offset += SLICE;
    },
  });
  const reader = source.pipeThrough(new DecompressionStream("deflate")).getReader();
  const parts: BlobPart[] = [];
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    size += part.value.length;
    if (size > MOST_BYTES) return reader.cancel().then(() => undefined);
    parts.push(part.value);
  }
  return new Blob(parts).text();
}

/** The work in a link's fragment. Rejects with an error that says what is wrong with it. */
export async function workInFragment(fragment: string): Promise<Work> {
  const text = await inflated(fragment.slice(PREFIX.length)).catch(() => {
    throw new Error("It is damaged, or was cut short when it was copied.");
  });
  if (text === undefined) throw new Error(`It holds over ${MOST_BYTES / 1e6} MB.`);
  return workFromJson(text);
}
