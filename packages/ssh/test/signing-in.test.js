import { generateKeyPairSync } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer as createHttpServer } from "node:http";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import ssh2 from "ssh2";
import { describe, expect, onTestFinished, test } from "vitest";
import { doorman, HOST, listening, newKey, signInTo } from "./machines.js";

const { parseKey } = ssh2.utils;
const PATIENT = { timeoutMs: 60_000 };
const byPassword = ({ method, password }) => method === "password" && password === "open-sesame";

/** Accepts any key whose signature holds. */
const bySignature = ({ method, key, signature, blob, hashAlgo }) =>
  method === "publickey" && (!signature || parseKey(key.data).verify(blob, signature, hashAlgo) === true);

const pem = (algorithm, type, more) =>
  generateKeyPairSync(algorithm, { modulusLength: 2048, namedCurve: "P-384" }).privateKey.export({
    type,
    format: "pem",
    ...more,
  });

function joined(near, port) {
  const far = connect(port, HOST);
  for (const end of [near, far]) end.on("error", () => {}).on("close", () => far.destroy());
  near.pipe(far).pipe(near);
}

describe("a private key", () => {
  test.each([
    ["RSA in PKCS #1", () => pem("rsa", "pkcs1")],
    ["RSA in PKCS #8", () => pem("rsa", "pkcs8")],
    ["ECDSA in SEC 1", () => pem("ec", "sec1")],
    ["ECDSA in PKCS #8", () => pem("ec", "pkcs8")],
    ["Ed25519 in PKCS #8", () => pem("ed25519", "pkcs8")],
    ["OpenSSH's form", () => newKey().private],
    [
      "indented, with CRLF and text around it",
      () => `\ufeffnote\n${pem("ec", "sec1").replace(/.*\n/g, "  $&").replaceAll("\n", "\r\n")}end`,
    ],
  ])("signs in: %s", async (_, make) => {
    const { login } = await doorman(bySignature);
    expect(await signInTo({ ...login, privateKey: make() }, PATIENT)).toBe("Connected!");
  });

  const locked = { cipher: "aes-256-cbc", passphrase: "a" };
  test.each([
    [/not its path/, () => "~/.ssh/id_rsa"],
    [/public half/, () => newKey().public],
    [/passphrase/, () => pem("ec", "pkcs8", locked)],
    [/passphrase/, () => pem("ec", "sec1", locked)],
    [
      /passphrase/,
      () => ssh2.utils.generateKeyPairSync("ecdsa", { bits: 256, ...locked, cipher: "aes256-cbc", rounds: 1 }).private,
    ],
    [/line breaks/, () => newKey().private.replaceAll("\n", " ")],
    [/not an RSA/, () => pem("x25519", "pkcs8")],
  ])("that is of no use is refused at once: %s", async (reason, make) => {
    const { login, attempts } = await doorman(bySignature);
    expect(await signInTo({ ...login, privateKey: make() }, PATIENT)).toMatch(reason);
    expect(attempts).toEqual([]);
  });
});

test("the key is tried first, then the password, also as an answer to a prompt", async () => {
  const asks = (attempt) =>
    attempt.method === "keyboard-interactive" &&
    new Promise((resolve) => attempt.prompt("Password: ", ([answer]) => resolve(answer === "open-sesame")));
  const { login, attempts } = await doorman(asks);
  expect(await signInTo({ ...login, privateKey: newKey().private, password: "open-sesame" }, PATIENT)).toBe(
    "Connected!",
  );
  expect(attempts).toEqual(["none", "publickey", "password", "keyboard-interactive"]);
});

test("a refusal is tried again until the timeout, and its message holds no value of the connection", async () => {
  let refusals = 1;
  const { login } = await doorman((attempt) => byPassword(attempt) && refusals-- <= 0);
  expect(await signInTo({ ...login, password: "open-sesame" }, PATIENT)).toBe("Connected!");
  expect(await signInTo({ ...login, password: "wrong" })).toBe(
    "There was no connection within the timeout. In the last try, the host refused every way of signing in (password, keyboard-interactive).",
  );
  expect(await signInTo(login)).toMatch(/wants a private_key, a password or an agent/);
});

test("a port that is closed, or silent, fails at the timeout", async () => {
  const server = createServer((socket) => socket.resume());
  const login = { host: HOST, port: await listening(server), user: "web" };
  expect(await signInTo(login)).toMatch(/no answer came in time/);
  server.close();
  expect(await signInTo(login)).toMatch(/could not be reached \(ECONNREFUSED\)\.$/);
});

test("an abort ends the retries", async () => {
  const controller = new AbortController();
  const { login } = await doorman(() => controller.abort());
  expect(await signInTo(login, { timeoutMs: 1e9 }, { signal: controller.signal })).toBe("The run was interrupted.");
});

describe("a host key", () => {
  test("may be any of the host's keys", async () => {
    const hostKeys = [newKey(), newKey("rsa")];
    const { login } = await doorman(() => true, { hostKeys });
    for (const key of hostKeys)
      expect(await signInTo({ ...login, hostKey: `${key.public} root@web\r\n` }, PATIENT)).toBe("Connected!");
  });

  test.each([
    [/showed another key, SHA256:/, () => newKey().public],
    [/no key of the same type/, () => newKey("rsa").public],
    [/not a public key/, () => "SHA256:abc"],
    [/does not support SSH certificates/, () => "ssh-ed25519-cert-v01@openssh.com AAAA"],
  ])("that is wrong keeps the password from being sent: %s", async (reason, make) => {
    const { login, attempts } = await doorman(byPassword);
    expect(await signInTo({ ...login, password: "open-sesame", hostKey: make() })).toMatch(reason);
    expect(attempts).toEqual([]);
  });
});

test("a bastion has its own login and host key", async () => {
  const [outer, inner] = [newKey(), newKey()];
  const target = await doorman(byPassword, { hostKeys: [inner] });
  const onClient = (client) =>
    client.on("tcpip", (accept, reject, { destPort }) =>
      destPort === target.login.port ? joined(accept(), destPort) : reject(),
    );
  const { login } = await doorman(bySignature, { hostKeys: [outer], onClient });
  const bastion = { ...login, privateKey: newKey().private, hostKey: outer.public };
  const behind = { ...target.login, password: "open-sesame", hostKey: inner.public };
  expect(await signInTo(behind, { bastion: { ...bastion, hostKey: inner.public } })).toMatch(
    /than the bastion_host_key/,
  );
  expect(await signInTo({ ...behind, port: login.port }, { bastion })).toMatch(/bastion could not reach the host/);
  expect(target.attempts).toEqual([]);
  expect(await signInTo(behind, { bastion, ...PATIENT })).toBe("Connected!");
});

describe("a proxy", () => {
  test("over HTTP gets the login and the host", async () => {
    const { login } = await doorman(() => true);
    const server = createHttpServer().on("connect", ({ url, headers }, socket) => {
      if (headers["proxy-authorization"] !== `Basic ${btoa("team:p@ss")}` || url !== `${HOST}:${login.port}`)
        return socket.end("HTTP/1.1 407 Who\r\n\r\n");
      socket.write("HTTP/1.1 200 OK\r\n\r\n");
      joined(socket, login.port);
    });
    const proxy = { scheme: "http", host: HOST, port: await listening(server), user: "team", password: "p@ss" };
    expect(await signInTo(login, { proxy, ...PATIENT })).toBe("Connected!");
    expect(await signInTo(login, { proxy: { ...proxy, password: "no" } })).toMatch(
      /proxy made no connection \(status 407\)/,
    );
  });

  test("over SOCKS 5 does too", async () => {
    const { login } = await doorman(() => true);
    const server = createServer(async (socket) => {
      const exchange = (...reply) =>
        new Promise((resolve) => {
          socket.write(Buffer.from(reply));
          socket.once("data", resolve);
        });
      await exchange();
      const secret = await exchange(5, 2);
      if (!secret.toString().endsWith("p@ss")) return socket.end(Buffer.of(1, 1));
      const request = await exchange(1, 0);
      socket.write(Buffer.of(5, 0, 0, 1, 0, 0, 0, 0, 0, 0));
      if (request.readUInt16BE(8) === login.port) joined(socket, login.port);
    });
    const proxy = { scheme: "socks5", host: HOST, port: await listening(server), user: "team", password: "p@ss" };
    expect(await signInTo(login, { proxy, ...PATIENT })).toBe("Connected!");
    expect(await signInTo(login, { proxy: { ...proxy, password: "no" } })).toMatch(/refused the login or the host/);
  });
});

describe.skipIf(process.platform === "win32")("the agent", () => {
  /** Gives the options of a runner whose agent holds these keys. */
  function agentWith(keys) {
    const workingDirectory = mkdtempSync(join(tmpdir(), "terrace-agent-"));
    const held = keys.map((key) => parseKey(key.private));
    const server = createServer((socket) => {
      const protocol = new ssh2.AgentProtocol(false);
      protocol.on("identities", (request) => protocol.getIdentitiesReply(request, held));
      protocol.on("sign", (request, wanted, data, { hash }) =>
        protocol.signReply(
          request,
          held.find((key) => key.getPublicSSH().equals(wanted.getPublicSSH())).sign(data, hash),
        ),
      );
      socket.pipe(protocol).pipe(socket);
    }).listen(join(workingDirectory, "agent"));
    onTestFinished(() => {
      server.close();
      rmSync(workingDirectory, { recursive: true });
    });
    return { workingDirectory, environment: { SSH_AUTH_SOCK: "agent" } };
  }

  test("is used unless it is turned off, with the chosen identity first", async () => {
    const keys = [newKey("rsa"), newKey("rsa")];
    const options = agentWith(keys);
    writeFileSync(join(options.workingDirectory, "second.pub"), keys[1].public);
    let used;
    const { login } = await doorman((attempt) => {
      used = keys.findIndex((key) => attempt.key?.data.equals(parseKey(key.public).getPublicSSH()));
      return bySignature(attempt);
    });
    expect([await signInTo(login, PATIENT, options), used]).toEqual(["Connected!", 0]);
    expect([await signInTo(login, { ...PATIENT, agentIdentity: "second" }, options), used]).toEqual(["Connected!", 1]);
    expect(await signInTo(login, { agent: false }, options)).toMatch(/the connection has none/);
  });

  test("that is missing is named", async () => {
    const { login } = await doorman(bySignature);
    expect(await signInTo(login, { agent: true })).toMatch(/SSH_AUTH_SOCK is not set/);
    const stale = { ...agentWith([]), environment: { SSH_AUTH_SOCK: "gone" } };
    expect(await signInTo(login, {}, stale)).toMatch(/the agent did not answer/);
  });
});
