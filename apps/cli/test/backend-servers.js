// The servers behind the backend tests, all on loopback.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, request as send } from "node:http";
import { connect, createServer as createTcpServer } from "node:net";
import { text } from "node:stream/consumers";

async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server.address().port;
}

/** A server for the `http` backend, with a state and a lock at every path. Its login is `team:open-sesame`. */
export async function startStateServer() {
  const [states, locks] = [new Map(), new Map()];
  function answer({ method, url, headers }, body) {
    const { pathname, searchParams } = new URL(url, "http://127.0.0.1");
    const lock = locks.get(pathname);
    if (headers.authorization !== `Basic ${btoa("team:open-sesame")}`) return [401];
    if (method === "GET") return states.has(pathname) ? [200, states.get(pathname)] : [404];
    const id = method === "POST" ? searchParams.get("ID") : JSON.parse(body).ID;
    if (lock && JSON.parse(lock).ID !== id) return [423, lock];
    if (method === "POST") states.set(pathname, body);
    else if (method === "LOCK") locks.set(pathname, body);
    else locks.delete(pathname);
    return [200];
  }
  const server = createServer(async (request, response) => {
    const [status, body] = answer(request, await text(request));
    response.writeHead(status).end(body);
  });
  return { port: await listen(server), stop: () => server.close() };
}

/** A conditional write is atomic in AWS, but in moto only if no other request runs beside it. */
function oneAtATime(port) {
  let queue = Promise.resolve();
  return createServer(async (request, response) => {
    const { method, url: path, headers } = request;
    const body = await text(request).catch(() => undefined);
    if (body === undefined) return;
    const forward = async () => {
      const [reply] = await once(send({ host: "127.0.0.1", port, method, path, headers }).end(body), "response");
      reply.pipe(response.writeHead(reply.statusCode, reply.headers));
    };
    queue = queue.then(forward).catch(() => response.destroy());
  });
}

/** A moto of these tests' own, because the conformance cases reset the shared one while these run. */
export async function startMoto() {
  const child = spawn("moto_server", ["-H", "127.0.0.1", "-p", "0"], { stdio: ["ignore", "ignore", "pipe"] });
  let log = "";
  const port = await new Promise((resolve, reject) => {
    child.on("error", reject).on("exit", () => reject(new Error(log)));
    child.stderr.on("data", (part) => {
      if (log.length < 10_000) log += part;
      const found = /127\.0\.0\.1:([1-9]\d*)\s/.exec(log.replaceAll("\u001b", " "));
      if (found) resolve(Number(found[1]));
    });
  });
  const call = async (service, path, { headers, ...request }) => {
    const authorization = `AWS4-HMAC-SHA256 Credential=test/20260101/us-east-1/${service}/aws4_request`;
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      ...request,
      headers: { authorization, ...headers },
    });
    if (!response.ok) throw new Error(await response.text());
  };
  await call("s3", "/states", { method: "PUT" });
  await call("dynamodb", "/", {
    method: "POST",
    headers: { "x-amz-target": "DynamoDB_20120810.CreateTable", "content-type": "application/x-amz-json-1.0" },
    body: JSON.stringify({
      TableName: "locks",
      KeySchema: [{ AttributeName: "LockID", KeyType: "HASH" }],
      AttributeDefinitions: [{ AttributeName: "LockID", AttributeType: "S" }],
      BillingMode: "PAY_PER_REQUEST",
    }),
  });
  const front = oneAtATime(port);
  return {
    port: await listen(front),
    stop() {
      front.close();
      child.kill();
    },
  };
}

/** Passes connections on to a port, until it is cut. */
export async function startRelay(target) {
  const sockets = new Set();
  let isCut = false;
  const server = createTcpServer((near) => {
    if (isCut) return void near.destroy();
    const far = connect(target, "127.0.0.1");
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from);
      from.on("error", () => to.destroy()).pipe(to);
    }
  });
  return {
    port: await listen(server),
    stop: () => server.close(),
    cut() {
      isCut = true;
      for (const socket of sockets) socket.destroy();
    },
    mend() {
      isCut = false;
    },
  };
}
