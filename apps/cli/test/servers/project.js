import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";
import { promisify } from "node:util";
import { onTestFinished } from "vitest";
import { sandbox } from "../sandbox.js";
import { makeCertificate, webServer } from "./web.js";

/** Leads registry.invalid to the test's own server and refuses all else, so that no test can leave this machine. */
async function proxyTo({ port }) {
  const server = createServer((_, response) => response.writeHead(403).end()).on("connect", ({ url }, socket) => {
    socket.on("error", () => {});
    if (url !== "registry.invalid:443") return socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    socket.pipe(connect(port, "127.0.0.1").on("error", () => {})).pipe(socket);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

/** A web server, and sandboxes whose commands trust it. `home` holds their CLI configuration. */
export async function onLoopback() {
  const home = sandbox({ "cli.tfrc": "" });
  const certificate = makeCertificate(home.path("."));
  async function anotherSite() {
    const site = await webServer(certificate);
    onTestFinished(site.close);
    return site;
  }
  const site = await anotherSite();
  const proxy = await proxyTo(site);
  const shared = {
    PATH: process.env.PATH,
    HOME: home.path("."),
    SSL_CERT_FILE: certificate.file,
    TF_CLI_CONFIG_FILE: home.path("cli.tfrc"),
    HTTPS_PROXY: proxy,
    HTTP_PROXY: proxy,
    AWS_EC2_METADATA_DISABLED: "true",
  };
  function project(text) {
    const box = sandbox(text === undefined ? {} : { "main.tf": text });
    const start = (line, env) => box.start(line, { env: { ...shared, ...env } });
    const program = (name, args) => promisify(execFile)(name, args, { cwd: box.path("."), env: shared });
    return { ...box, start, program, run: (line, env) => start(line, env).done };
  }
  return { home, site, anotherSite, project, configure: (text) => home.write({ "cli.tfrc": text }) };
}

/** A result that a failed assertion shows in full. */
export const succeeded = { code: 0, stderr: "" };
