// What Azurite lacks: a cloud's description, sign-in, the storage account's record, and a name for its blob host.
import { appendFileSync, readFileSync } from "node:fs";
import { createServer as createHttpServer } from "node:http";
import { createServer } from "node:https";
import { connect } from "node:net";

/** Sign-in takes `secret` as a client secret or as a federated token. Each request is a line of the file `requests`. */
export function azureCloud({ url, blobUrl, suffix, key, secret, path }) {
  const now = Math.floor(Date.now() / 1000);
  // Azurite checks these claims, and no signature.
  const claims = {
    aud: "https://storage.azure.com",
    iss: "https://sts.windows.net/test/",
    iat: now - 60,
    nbf: now - 60,
    exp: now + 3600,
  };
  const token = [{ alg: "HS256", typ: "JWT" }, claims, "none"]
    .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
    .join(".");

  function answer(route, form, authorization) {
    if (route === "/metadata/endpoints") {
      const authentication = { loginEndpoint: url, audiences: [url], identityProvider: "AAD", tenant: "common" };
      return [
        200,
        {
          name: "Test",
          authentication,
          resourceManager: url,
          microsoftGraphResourceId: url,
          suffixes: { storage: suffix },
        },
      ];
    }
    if (route.endsWith("/oauth2/v2.0/token")) {
      if ((form.get("client_secret") ?? form.get("client_assertion")) !== secret)
        return [401, { error: "invalid_client" }];
      return [200, { token_type: "Bearer", expires_in: 3600, access_token: token }];
    }
    if (authorization !== `Bearer ${token}`)
      return [401, { error: { code: "AuthenticationFailed", message: "No valid token." } }];
    if (route.endsWith("/storageAccounts/states/listKeys"))
      return [200, { keys: [{ keyName: "key1", permissions: "FULL", value: key }] }];
    if (route.endsWith("/storageAccounts/states"))
      return [200, { kind: "StorageV2", properties: { primaryEndpoints: { blob: `${blobUrl}/` } } }];
    return [404, { error: { code: "ResourceNotFound", message: "No such resource." } }];
  }

  const server = createServer(
    { key: readFileSync(path("tls.key")), cert: readFileSync(path("tls.crt")) },
    async (request, response) => {
      const form = new URLSearchParams(Buffer.concat(await request.toArray()).toString());
      appendFileSync(path("requests"), `${request.method} ${request.url} ${form.get("scope") ?? ""}\n`);
      const [status, body] = answer(request.url.split("?")[0], form, request.headers.authorization);
      response.writeHead(status, { "Content-Type": "application/json" }).end(JSON.stringify(body));
    },
  );
  return { server, token };
}

/** An HTTP proxy that joins `name` to a local port, and refuses everything else. */
export function azureProxy(name, port) {
  return createHttpServer((_, response) => response.writeHead(403).end()).on("connect", (request, client) => {
    client.on("error", () => {});
    if (request.url !== name) return client.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    const target = connect(port, "127.0.0.1", () => client.write("HTTP/1.1 200 OK\r\n\r\n"));
    client.pipe(target.on("error", () => client.destroy())).pipe(client);
  });
}
