import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";

/** A certificate that is its own authority. `registry.invalid` is reached only through a test's proxy. */
export function makeCertificate(directory) {
  const [keyFile, file] = [join(directory, "key.pem"), join(directory, "certificate.pem")];
  const words = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 -subj /CN=test -addext";
  const names = "subjectAltName=IP:127.0.0.1,DNS:localhost,DNS:registry.invalid";
  execFileSync("openssl", [...words.split(" "), names, "-keyout", keyFile, "-out", file], { stdio: "ignore" });
  return { file, key: readFileSync(keyFile), cert: readFileSync(file) };
}

/** An HTTPS server on loopback. `routes` maps a path to bytes, to JSON, or to a function that answers. */
export async function webServer({ key, cert }, { delayMs = 0 } = {}) {
  const routes = new Map([
    ["/.well-known/terraform.json", { "modules.v1": "/modules/", "providers.v1": "/providers/" }],
  ]);
  const site = { routes, requests: [], token: undefined };
  function answer(request, response) {
    const path = request.url.split("?")[0];
    const { authorization } = request.headers;
    site.requests.push({ path, authorization });
    const isRefused =
      site.token && /^\/(modules|providers|mirror)\/.*(?<!zip)$/.test(path) && authorization !== `Bearer ${site.token}`;
    const route = routes.get(path);
    if (isRefused || !route) return response.writeHead(isRefused ? 401 : 404).end();
    if (typeof route === "function") return route(request, response);
    if (route instanceof Uint8Array) return response.writeHead(200, { "content-length": route.length }).end(route);
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(route));
  }
  const server = createServer({ key, cert }, (request, response) => setTimeout(answer, delayMs, request, response));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  return Object.assign(site, {
    port,
    host: `127.0.0.1:${port}`,
    url: `https://127.0.0.1:${port}`,
    count: (pattern) => site.requests.filter(({ path }) => pattern.test(path)).length,
    close: () => server.close().closeAllConnections(),
  });
}
