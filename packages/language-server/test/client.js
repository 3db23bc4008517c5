import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { PassThrough } from "node:stream";
import { pathToFileURL } from "node:url";
import { openProject } from "@terrace/project";
import { onTestFinished, vi } from "vitest";
import { createMessageConnection } from "vscode-languageserver/node";
import { serve } from "../src/index.ts";

export const lacksProviders = !process.env.PROVIDER_MIRROR && process.env.CI !== "true";

export const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 10 });

/** A folder with a space in its name, which is removed when the test ends. */
export function folder(files = {}) {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "terrace-editor-")));
  onTestFinished(() => rmSync(scratch, { recursive: true, force: true }));
  const directory = join(scratch, "my café");
  const { PATH, TF_CLI_CONFIG_FILE } = process.env;
  const environment = { PATH, TF_CLI_CONFIG_FILE, HOME: scratch };
  function write(more) {
    for (const [name, text] of Object.entries(more)) {
      mkdirSync(dirname(join(directory, name)), { recursive: true });
      writeFileSync(join(directory, name), text);
    }
  }
  mkdirSync(directory);
  write(files);
  return { directory, environment, write, project: () => openProject({ directory, environment }) };
}

/** A server on a folder, and a client of it. */
export async function connect({ directory, environment }, params = {}) {
  const [input, output] = [new PassThrough(), new PassThrough()];
  const served = serve({ input, output, environment });
  const connection = createMessageConnection(output, input);
  const [published, versions, heard] = [new Map(), new Map(), []];
  output.on("data", (chunk) => heard.push(chunk));
  connection.onNotification("textDocument/publishDiagnostics", (one) => published.set(one.uri, one));
  connection.listen();
  onTestFinished(async () => {
    if (!input.writableEnded) await connection.sendNotification("exit");
    await served;
    connection.dispose();
  });
  const uri = (name) => (name.includes(":") ? name : pathToFileURL(join(directory, name)).href);
  await connection.sendRequest("initialize", { processId: null, rootUri: uri("."), capabilities: {}, ...params });
  await connection.sendNotification("initialized", {});

  /** Opens a file or changes it, and gives its diagnostics. */
  async function type(name, text, contentChanges = [{ text }]) {
    const version = (versions.get(name) ?? 0) + 1;
    versions.set(name, version);
    const textDocument = { uri: uri(name), version };
    await (version === 1
      ? connection.sendNotification("textDocument/didOpen", { textDocument: { ...textDocument, languageId: "", text } })
      : connection.sendNotification("textDocument/didChange", { textDocument, contentChanges }));
    await vi.waitUntil(() => published.get(uri(name))?.version === version, { timeout: 60_000, interval: 5 });
    return published.get(uri(name)).diagnostics;
  }

  return {
    connection,
    served,
    input,
    published,
    uri,
    type,
    /** All that the server has written. */
    heard: () => Buffer.concat(heard).toString(),
    summaries: (name) => published.get(uri(name))?.diagnostics.map(({ message }) => message.split(":")[0]),
    ask: (method, name, line = 0, character = 0, more = {}) =>
      connection.sendRequest(`textDocument/${method}`, {
        textDocument: { uri: uri(name) },
        position: { line, character },
        ...more,
      }),
    async hints(name) {
      const range = { start: { line: 0, character: 0 }, end: { line: 9999, character: 0 } };
      const hints = await connection.sendRequest("textDocument/inlayHint", { textDocument: { uri: uri(name) }, range });
      return hints.map(({ label }) => label);
    },
  };
}
