import { open } from "node:fs/promises";
import { messageOf } from "@terrace/diagnostics";
import { codeOf } from "@terrace/system";
import { formatSize } from "../sizes.ts";
import { HttpError, type HttpRequest, type HttpResponse, isSuccess } from "./request.ts";
import type { Reply, Transport } from "./transport.ts";

const TRANSIENT = /^(ECONN(RESET|REFUSED|ABORTED)|EPIPE|ETIMEDOUT|EAI_AGAIN|UND_ERR_(SOCKET|.*TIMEOUT|RES_CONTENT.*))$/;

type Step = HttpRequest & { readonly url: URL };

async function unzipped({ status, headers, stream }: Reply): Promise<Reply> {
  const [{ pipeline, Readable }, { createGunzip }] = await Promise.all([import("node:stream"), import("node:zlib")]);
  const { "content-encoding": _encoding, "content-length": _length, ...rest } = headers;
  const gunzip = pipeline(stream, createGunzip(), () => {});
  async function* pieces() {
    try {
      yield* gunzip;
    } catch (thrown) {
      // A reply with no body may have the header too.
      if (gunzip.bytesWritten > 0 || codeOf(thrown) !== "Z_BUF_ERROR") throw thrown;
    }
  }
  return { status, headers: rest, stream: Readable.from(pieces()) };
}

async function receive({ status, headers, stream }: Reply, step: Step, onData: () => void): Promise<Buffer> {
  const { url, saveTo, onProgress, mostBytes = 64 * 2 ** 20 } = step;
  const total = Number(headers["content-length"]) || undefined;
  const tooLarge = () => new HttpError(url, `is larger than the limit of ${formatSize(mostBytes)}`);
  if (total && total > mostBytes) throw tooLarge();
  const file = saveTo && isSuccess(status) ? await open(saveTo, "w") : undefined;
  const pieces: Buffer[] = [];
  let received = 0;
  try {
    for await (const piece of stream as AsyncIterable<Buffer>) {
      onData();
      received += piece.length;
      if (received > mostBytes) throw tooLarge();
      if (file) await file.appendFile(piece);
      else pieces.push(piece);
      if (isSuccess(status)) onProgress?.(received, total);
    }
  } finally {
    await file?.close();
  }
  return Buffer.concat(pieces);
}

/** One request and its whole reply. It fails once no byte has moved for `stallMs`. */
export async function exchange(transport: Transport, step: Step, stallMs: number): Promise<HttpResponse> {
  const { url, method = "GET" } = step;
  const body = typeof step.body === "string" ? Buffer.from(step.body) : step.body;
  const headers = {
    "user-agent": "Terrace",
    "accept-encoding": "gzip",
    ...step.headers,
    ...(body && { "content-length": `${body.length}` }),
  };
  const controller = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  const stalled = new Promise<never>((_, reject) => {
    timer = setTimeout(
      () => reject(new HttpError(url, `stalled: nothing came for ${stallMs / 1000} s`, true)),
      stallMs,
    );
  });
  const onActivity = () => void timer?.refresh();
  async function run(): Promise<HttpResponse> {
    const path = (step.exactPath ?? url.pathname) + url.search;
    const sent = await transport({ url, path, method, headers, body, signal: controller.signal, onSent: onActivity });
    // An abort before the body is read would otherwise be an error that nobody handles.
    sent.stream.on("error", () => {});
    const isZipped =
      !step.headers?.["accept-encoding"] && `${sent.headers["content-encoding"]}`.toLowerCase() === "gzip";
    const reply = isZipped ? await unzipped(sent) : sent;
    return { status: reply.status, headers: reply.headers, url, body: await receive(reply, step, onActivity) };
  }
  try {
    return await Promise.race([run(), stalled]);
  } catch (thrown) {
    controller.abort();
    if (thrown instanceof HttpError) throw thrown;
    const code = String((thrown as NodeJS.ErrnoException).code);
    throw new HttpError(url, `failed: ${messageOf(thrown) || code}`, TRANSIENT.test(code));
  } finally {
    clearTimeout(timer);
  }
}
