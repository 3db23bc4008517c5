import { once } from "node:events";
import { Value } from "@terrace/values";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import { azureProxy } from "../../../scripts/servers/azure.js";
import { connectionOf } from "../src/kinds/kubernetes/connection.ts";
import { Settings } from "../src/kinds/settings.ts";
import { discreet, folderWith, IDENTITY, mockService, openIn, readIn } from "./mock-service.js";

let cluster;
beforeEach(async () => {
  cluster = await mockService(({ headers }) =>
    headers.authorization === "Bearer stale" ? [401] : [200, { items: [] }],
  );
});

const kubeconfig = (user, more = "") => `current-context: main\r
contexts: [{name: main, context: {cluster: c, user: u}}, {name: other, context: {cluster: c, user: v}}]\r
clusters: [{name: c, cluster: {server: "${cluster.origin}", certificate-authority: ../ca.pem, ${more}}}]\r
users: [{name: u, user: ${JSON.stringify(user)}}, {name: v, user: {token: of-v}}]\r
`;
const read = (settings, files, variables) =>
  readIn("kubernetes", { secret_suffix: "a", config_path: "~/kube/config", ...settings }, variables, files);
const used = () => cluster.last().headers.authorization;
const printing = (status) => `#!/bin/sh\nprintf %s '{"status": ${JSON.stringify(status)}}'`;

test.each([
  [{}, "Bearer of-u"],
  [{ config_context: "other" }, "Bearer of-v"],
  [{ config_context_auth_info: "v" }, "Bearer of-v"],
  [{ token: "given" }, "Bearer given"],
])("a kubeconfig with %j signs in as %s", async (settings, authorization) => {
  await read(settings, { "kube/config": `\ufeff${kubeconfig({ tokenFile: "token" })}`, "kube/token": "of-u\n" });
  expect(used()).toBe(authorization);
});

test("of several files the first wins, and one may be missing", async () => {
  const files = { first: "users: [{name: u, user: {token: first}}]", "kube/config": kubeconfig({ token: "second" }) };
  await read({ config_path: null }, files, { KUBE_CONFIG_PATHS: "absent:first:kube/config", KUBE_NAMESPACE: "team" });
  expect([used(), cluster.last().path]).toEqual(["Bearer first", "/api/v1/namespaces/team/secrets"]);
});

test("a client certificate is presented, to a server under another name", async () => {
  const user = { "client-certificate-data": btoa(IDENTITY.cert), "client-key": "key" };
  await read({}, { "kube/config": kubeconfig(user, "tls-server-name: inner.test"), "kube/key": IDENTITY.key });
  expect(cluster.last()).toMatchObject({ peer: "tester", name: "inner.test" });
});

test("the settings alone are enough, and an unknown authority is refused", async () => {
  const settings = { config_path: null, host: cluster.host, username: "a", password: "b" };
  await expect(read(settings)).rejects.toThrow("self-signed");
  for (const trust of [{ cluster_ca_certificate: IDENTITY.cert }, { insecure: true }])
    await read({ ...settings, ...trust });
  expect(cluster.requests.map(({ headers }) => headers.authorization)).toEqual(["Basic YTpi", "Basic YTpi"]);
});

test("proxy_url carries the requests, whatever NO_PROXY says", async () => {
  const proxy = azureProxy("inner.test:443", Number(new URL(cluster.origin).port));
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  const settings = { host: "inner.test", proxy_url: `http://127.0.0.1:${proxy.address().port}` };
  await read(settings, { "kube/config": kubeconfig({ token: "of-u" }) }, { NO_PROXY: "*" });
  expect(used()).toBe("Bearer of-u");
});

test("a kubeconfig's program gives a certificate", async () => {
  const plugin = printing({ clientCertificateData: IDENTITY.cert, clientKeyData: IDENTITY.key });
  await read({}, { "kube/config": kubeconfig({ exec: { command: "./plugin", env: null } }), "kube/plugin": plugin });
  expect(cluster.last().peer).toBe("tester");
});

test("the exec block's program gets its arguments, and runs again after a refusal", async () => {
  const plugin = `#!/bin/sh
case $KUBERNETES_EXEC_INFO in *'"apiVersion":"v9"'*) ;; *) exit 1; esac
test -e ran && token=$1-$WHO || token=stale; : >ran; echo '{"status": {"token": "'$token'"}}'`;
  const exec = { api_version: "v9", command: "plugin", args: ["fresh"], env: { WHO: "me" } };
  await read({ exec }, { "kube/config": kubeconfig({}), plugin });
  expect(cluster.requests.map(({ headers }) => headers.authorization)).toEqual(["Bearer stale", "Bearer fresh-me"]);
});

test("a pod uses its service account", async () => {
  const [folder, environment] = [
    folderWith({ "ca.crt": "authority" }),
    { KUBERNETES_SERVICE_HOST: "::1", KUBERNETES_SERVICE_PORT: "8" },
  ];
  const settings = new Settings(Value.object([]), { workingDirectory: folder, environment });
  const { server, ca, user } = await connectionOf(settings, folder);
  expect([server.href, ca, user]).toEqual(["https://[::1]:8/", "authority", { tokenFile: `${folder}/token` }]);
});

test.each([
  [{}, () => "users: [{token: marzipan", "not valid YAML, at line 1"],
  [
    {},
    () => kubeconfig({ "auth-provider": { name: "oidc", config: { "id-token": "marzipan" } } }),
    '"auth-provider" is not supported',
  ],
  [{}, () => kubeconfig({ exec: { command: "noisy" } }), "printed no token"],
  [{}, () => kubeconfig({ exec: { command: "absent", installHint: "Get it." } }), "ENOENT. Get it"],
  [{ config_context: "absent" }, () => kubeconfig({}), 'no context "absent"'],
  [{ config_path: "absent" }, () => "", "does not exist"],
  [{ config_path: null }, () => "", "KUBECONFIG"],
  [{ secret_suffix: "a-1" }, () => "", "-NUMBER"],
  [{ secret_suffix: "a,b=c" }, () => "", "lower-case"],
  [{ labels: { tfstateWorkspace: "b" } }, () => "", '"tfstateWorkspace"'],
])("%j is refused, with file %#", (settings, file, words) =>
  expect(read(settings, { "kube/config": file(), noisy: "#!/bin/sh\necho marzipan" })).rejects.toThrow(discreet(words)),
);

test("a workspace's name must suit Kubernetes", async () => {
  const backend = await openIn("kubernetes", { secret_suffix: "a", host: cluster.origin });
  expect(() => backend.store("Blue_1")).toThrow("Invalid workspace name");
});
