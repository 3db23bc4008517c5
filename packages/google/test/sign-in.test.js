import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { googleSignIn } from "../src/index.ts";

/** Stands in for the service of tokens, for that of impersonation and for the instance. Gives what it was sent. */
async function tokenService() {
  const seen = [];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    seen.push({ authorization: request.headers.authorization, body });
    const access_token = new URLSearchParams(body).get("refresh_token") ?? "instance";
    const reply = { access_token, expires_in: 3600, accessToken: "stand-in", expireTime: "2099-01-01T00:00:00Z" };
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(reply));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const host = `127.0.0.1:${server.address().port}`;
  const signIn = (variables, options) => {
    const environment = { HOME: import.meta.dirname, GCE_METADATA_HOST: host, ...variables };
    return googleSignIn({ workingDirectory: import.meta.dirname, environment, ...options });
  };
  return { seen, origin: `http://${host}`, signIn };
}

test("a token comes first, then given credentials, the default ones and the instance", async () => {
  const { origin, signIn } = await tokenService();
  const user = (refresh_token) =>
    JSON.stringify({ type: "authorized_user", client_id: "i", client_secret: "s", refresh_token, token_uri: origin });
  const [usual, given] = [
    { GOOGLE_APPLICATION_CREDENTIALS: user("usual") },
    { credentials: { name: "c", value: user("given") } },
  ];
  const ways = [
    signIn({ ...usual, GOOGLE_OAUTH_ACCESS_TOKEN: "plain" }, given),
    signIn(usual, given),
    signIn(usual),
    signIn(),
  ];
  const signed = await Promise.all(ways.map(async (authorize) => (await authorize()).authorization));
  expect(signed).toEqual(["plain", "given", "usual", "instance"].map((token) => `Bearer ${token}`));
});

test("a plain token impersonates, by way of delegates", async () => {
  const { seen, origin, signIn } = await tokenService();
  const impersonate = { account: "a@b.test", delegates: ["c@d.test"], endpoint: origin };
  expect(await signIn({}, { accessToken: "plain", impersonate })()).toEqual({ authorization: "Bearer stand-in" });
  expect(seen[0].authorization).toBe("Bearer plain");
  expect(JSON.parse(seen[0].body).delegates).toEqual(["projects/-/serviceAccounts/c@d.test"]);
});

test("credentials that cannot be read are named, and not shown", async () => {
  const { signIn } = await tokenService();
  expect(() => signIn({ GOOGLE_APPLICATION_CREDENTIALS: "hunter2" })).toThrow(
    /^Cannot read the file that "GOOGLE_\w+" names: ENOENT.$/,
  );
});
