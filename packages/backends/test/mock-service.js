// A service on loopback that records what it is asked, for the tests of signing in.
import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { parseJson, valueFromJson } from "@terrace/values";
import forge from "node-forge";
import { onTestFinished } from "vitest";
import { backendKind } from "../src/index.ts";

function selfSigned() {
  const key = generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ type: "pkcs8", format: "pem" });
  const [privateKey, certificate] = [forge.pki.privateKeyFromPem(key), forge.pki.createCertificate()];
  const name = [{ name: "commonName", value: "tester" }];
  certificate.publicKey = forge.pki.setRsaPublicKey(privateKey.n, privateKey.e);
  certificate.validity.notBefore = new Date(Date.now() - 1e6);
  certificate.validity.notAfter = new Date(Date.now() + 1e8);
  certificate.setSubject(name);
  certificate.setIssuer(name);
  certificate.setExtensions([
    {
      name: "subjectAltName",
      altNames: [
        { type: 7, ip: "127.0.0.1" },
        { type: 2, value: "inner.test" },
      ],
    },
  ]);
  certificate.sign(privateKey, forge.md.sha256.create());
  const pkcs12 = (password) =>
    Buffer.from(forge.asn1.toDer(forge.pkcs12.toPkcs12Asn1(privateKey, certificate, password)).getBytes(), "binary");
  return { key, cert: forge.pki.certificateToPem(certificate), pkcs12 };
}

/** For the service and for its clients. */
export const IDENTITY = selfSigned();

/** `answer` gives a status, a JSON body and headers for a request. */
export async function mockService(answer, { isSecure = true } = {}) {
  const requests = [];
  async function handle(incoming, response) {
    const { method, headers, socket } = incoming;
    const [url, body] = [new URL(incoming.url, origin), await text(incoming)];
    const form = Object.fromEntries(new URLSearchParams(body));
    const peer = socket.getPeerCertificate?.().subject?.CN;
    const request = {
      method,
      headers,
      body,
      form,
      peer,
      name: socket.servername,
      path: url.pathname,
      query: Object.fromEntries(url.searchParams),
    };
    requests.push(request);
    const [status, reply = {}, more] = answer(request, origin);
    response.writeHead(status, { "content-type": "application/json", ...more }).end(JSON.stringify(reply));
  }
  const { key, cert } = IDENTITY;
  const server = isSecure
    ? https.createServer({ key, cert, requestCert: true, rejectUnauthorized: false }, handle)
    : http.createServer(handle);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const host = `127.0.0.1:${server.address().port}`;
  const origin = `${isSecure ? "https" : "http"}://${host}`;
  return { host, origin, requests, last: (part = "") => requests.findLast(({ path }) => path.includes(part)) };
}

/** A new folder with these files, and `ca.pem`. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "terrace-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries({ "ca.pem": IDENTITY.cert, ...files })) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content, { mode: 0o700 });
  }
  return folder;
}

/** Opens a backend in a new folder, which is also its home and its whole PATH. */
export function openIn(type, settings, variables, files) {
  const workingDirectory = folderWith(files);
  const environment = { HOME: workingDirectory, PATH: workingDirectory, ...variables };
  return backendKind(type).open(valueFromJson(parseJson(JSON.stringify(settings))), { workingDirectory, environment });
}

export const readIn = async (...args) => (await openIn(...args)).store("default").read();

/** Matches a message that has `words`, and not the secret of these tests. */
export const discreet = (words) => new RegExp(`^(?!.*marzipan).*${words}`, "s");
