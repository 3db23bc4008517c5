// How each server of `serve` is installed and started. `start` gives the backend's settings and the shell's.
import { generateKeyPairSync, randomBytes, randomUUID } from "node:crypto";
import { mkdirSync, readFileSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { azureCloud, azureProxy } from "./azure.js";
import { cloudStorage } from "./gcs.js";

const HOST = "127.0.0.1";

/** Writes tls.key and the self-signed tls.crt. */
function certificate({ run }, ...names) {
  const subjects = [`IP:${HOST}`, ...names.map((name) => `DNS:${name}`)].join();
  run(
    "openssl",
    "req",
    "-x509",
    "-newkey",
    "rsa:2048",
    "-nodes",
    "-days",
    "1",
    "-subj",
    "/CN=serve",
    "-addext",
    `subjectAltName=${subjects}`,
    "-keyout",
    "tls.key",
    "-out",
    "tls.crt",
  );
}

async function consul({ prefix, write, freePorts, launch, until }) {
  const [http, server, serf_lan] = await freePorts(3);
  const [address, token] = [`${HOST}:${http}`, randomUUID()];
  write(
    "consul.json",
    JSON.stringify({
      bind_addr: HOST,
      client_addr: HOST,
      log_level: "warn",
      disable_update_check: true,
      disable_anonymous_signature: true,
      connect: { enabled: false },
      ports: { http, server, serf_lan, serf_wan: -1, dns: -1, grpc: -1 },
      acl: { enabled: true, default_policy: "deny", tokens: { master: token, agent: token } },
    }),
  );
  launch(join(prefix, "bin/consul"), ["agent", "-dev", "-config-file=consul.json"], { CHECKPOINT_DISABLE: "1" });
  // A session needs the node to be registered and healthy.
  const health = () => fetch(`http://${address}/v1/health/state/passing`, { headers: { "X-Consul-Token": token } });
  await until(async () => (await (await health()).json()).length > 0);
  return { backend: { address, access_token: token }, env: { CONSUL_HTTP_ADDR: address, CONSUL_HTTP_TOKEN: token } };
}

async function gcs({ write, freePorts }) {
  const [port] = await freePorts(1);
  const [url, token] = [`http://${HOST}:${port}`, randomUUID()];
  const { privateKey, publicKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  cloudStorage({ bucket: "states", token, publicKey }).listen(port, HOST);
  write(
    "credentials.json",
    JSON.stringify({
      type: "service_account",
      project_id: "test",
      client_email: "states@example.test",
      private_key_id: "1",
      private_key: privateKey.export({ type: "pkcs8", format: "pem" }),
      token_uri: `${url}/token`,
    }),
  );
  return {
    backend: { bucket: "states", storage_custom_endpoint: `${url}/storage/v1/`, access_token: token },
    // With GCE_METADATA_HOST, a client that finds no credentials asks this server and no other.
    env: {
      GCS_URL: url,
      GCS_TOKEN: token,
      GOOGLE_STORAGE_CUSTOM_ENDPOINT: `${url}/storage/v1/`,
      GCE_METADATA_HOST: `${HOST}:${port}`,
    },
  };
}

async function kubernetes(tools) {
  const { prefix, path, write, freePorts, launch, run, until } = tools;
  const [etcd, peer, host] = (await freePorts(3)).map((port, i) => `${i < 2 ? "http" : "https"}://${HOST}:${port}`);
  const token = randomUUID();
  certificate(tools);
  write("tokens.csv", `${token},tester,1,system:masters\n`);
  launch(join(prefix, "bin/etcd"), [
    "--data-dir=etcd",
    "--logger=zap",
    "--log-level=error",
    `--listen-client-urls=${etcd}`,
    `--advertise-client-urls=${etcd}`,
    `--listen-peer-urls=${peer}`,
    `--initial-advertise-peer-urls=${peer}`,
    `--initial-cluster=default=${peer}`,
  ]);
  launch(join(prefix, "bin/kube-apiserver"), [
    `--etcd-servers=${etcd}`,
    `--bind-address=${HOST}`,
    `--advertise-address=${HOST}`,
    `--secure-port=${new URL(host).port}`,
    "--endpoint-reconciler-type=none",
    "--service-cluster-ip-range=10.0.0.0/24",
    "--tls-cert-file=tls.crt",
    "--tls-private-key-file=tls.key",
    "--client-ca-file=tls.crt",
    "--token-auth-file=tokens.csv",
    "--anonymous-auth=false",
    `--service-account-issuer=${host}`,
    "--service-account-key-file=tls.key",
    "--service-account-signing-key-file=tls.key",
  ]);
  const get = (what) =>
    run("curl", "-fsS", "--noproxy", "*", "--cacert", "tls.crt", "-H", `Authorization: Bearer ${token}`, host + what);
  await until(() => get("/readyz") && get("/api/v1/namespaces/default"));
  write(
    "kubeconfig",
    `apiVersion: v1
kind: Config
current-context: test
clusters:
- name: test
  cluster:
    server: ${host}
    certificate-authority-data: ${readFileSync(path("tls.crt"), "base64")}
users:
- name: tester
  user:
    token: ${token}
contexts:
- name: test
  context: {cluster: test, user: tester}
`,
  );
  return {
    backend: { config_path: path("kubeconfig") },
    env: { API_URL: host, API_TOKEN: token, CURL_CA_BUNDLE: path("tls.crt") },
  };
}

async function azurerm(tools) {
  const { prefix, path, freePorts, launch, until } = tools;
  const [blobs, cloud, proxy] = await freePorts(3);
  const [account, suffix, key, secret] = ["states", "azure.test", randomBytes(64).toString("base64"), randomUUID()];
  const blobHost = `${account}.blob.${suffix}`;
  certificate(tools, blobHost);
  // This version of Azurite runs on Node 20 and has no telemetry.
  const azurite = join(prefix, "node_modules/azurite/dist/src/blob/main.js");
  launch(
    process.execPath,
    [
      azurite,
      "--blobHost",
      HOST,
      "--blobPort",
      `${blobs}`,
      "--inMemoryPersistence",
      "--skipApiVersionCheck",
      "--oauth",
      "basic",
      "--cert",
      "tls.crt",
      "--key",
      "tls.key",
    ],
    { AZURITE_ACCOUNTS: `${account}:${key}` },
  );
  const [url, blobUrl] = [`https://${HOST}:${cloud}`, `https://${HOST}:${blobs}/${account}`];
  const { server, token } = azureCloud({ url, blobUrl, suffix, key, secret, path });
  server.listen(cloud, HOST);
  azureProxy(`${blobHost}:443`, blobs).listen(proxy, HOST);
  await until(() =>
    tools.run(
      "curl",
      "-fsS",
      "--noproxy",
      "*",
      "--cacert",
      "tls.crt",
      "-X",
      "PUT",
      "-w",
      "made",
      "-H",
      `Authorization: Bearer ${token}`,
      "-H",
      "x-ms-version: 2023-11-03",
      `${blobUrl}/tfstate?restype=container`,
    ),
  );
  const [trust, via] = [path("tls.crt"), `http://${HOST}:${proxy}`];
  return {
    backend: {
      storage_account_name: account,
      container_name: "tfstate",
      metadata_host: `${HOST}:${cloud}`,
      use_cli: false,
      use_msi: false,
    },
    env: {
      SSL_CERT_FILE: trust,
      NODE_EXTRA_CA_CERTS: trust,
      CURL_CA_BUNDLE: trust,
      HTTPS_PROXY: via,
      https_proxy: via,
      NO_PROXY: HOST,
      no_proxy: HOST,
      BLOB_URL: `${blobUrl}/tfstate`,
      BLOB_TOKEN: token,
      BLOB_KEY: key,
      SIGN_IN_SECRET: secret,
    },
  };
}

async function sshd({ prefix, path, write, freePorts, launch, run, until }) {
  const [port, bastion_port] = await freePorts(2);
  // Run by root, OpenSSH needs an empty folder and a system account, as Debian's package would make.
  if (process.getuid() === 0)
    run(
      "sh",
      "-c",
      "mkdir -p /var/empty; id sshd || /usr/sbin/useradd --system --no-create-home --shell /usr/sbin/nologin sshd",
    );
  for (const file of ["host", "key", "ca"])
    run(join(prefix, "bin/ssh-keygen"), "-q", "-t", "ed25519", "-N", "", "-C", "", "-f", file);
  const read = (file) => readFileSync(path(file), "utf8");
  write("authorized_keys", read("key.pub"));
  mkdirSync(path("home"));
  // Commands run in home/, not in the account's own folder.
  write(
    "enter",
    `export HOME="${path("home")}" PATH="$PATH:${prefix}/bin"\numask 022\ncd && exec sh -c "$SSH_ORIGINAL_COMMAND"\n`,
  );
  write(
    "config",
    `Port ${port}
Port ${bastion_port}
ListenAddress ${HOST}
HostKey "${path("host")}"
AuthorizedKeysFile "${path("authorized_keys")}"
TrustedUserCAKeys "${path("ca.pub")}"
AuthenticationMethods publickey
PidFile none
StrictModes no
PermitUserRC no
PerSourcePenalties no
PermitOpen ${HOST}:${port}
PermitListen none
ForceCommand sh "${path("enter")}"
LogLevel VERBOSE
`,
  );
  launch(join(prefix, "bin/sshd"), ["-D", "-e", "-f", path("config")]);
  await until(() => read("log").split("Server listening").length > 2);
  const settings = {
    host: HOST,
    port,
    bastion_port,
    user: userInfo().username,
    private_key: read("key"),
    host_key: read("host.pub").trim(),
    home: path("home"),
  };
  write("settings.json", JSON.stringify(settings));
  return {};
}

export const servers = {
  consul: { conda: ["consul=1.7.3"], start: consul },
  gcs: { start: gcs },
  kubernetes: { conda: ["kubernetes-server=1.34.3", "etcd=3.4.16"], start: kubernetes },
  azurerm: { npm: ["azurite@3.33.0"], start: azurerm },
  sshd: { conda: ["openssh>=9.8"], start: sshd },
};
