import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";

/** A server on loopback for the length of one test, which remembers what it was asked. */
export async function serve(answer) {
  const requests = [];
  const server = createServer((request, response) => answer(request, response, requests.push(request)));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { server, requests, url: `http://127.0.0.1:${server.address().port}` };
}

export function scratch() {
  const directory = mkdtempSync(join(tmpdir(), "terrace-download-"));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true }));
  return directory;
}
