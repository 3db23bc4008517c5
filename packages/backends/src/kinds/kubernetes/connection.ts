// Which cluster to speak to, and as whom: the pod's own or a kubeconfig's, with the settings laid over it.
import { delimiter } from "node:path";
import { readNamedText } from "../credentials.ts";
import { invalidSettings, type Settings } from "../settings.ts";
import type { Cluster, Exec, User } from "./kubeconfig.ts";

/** All that it takes to reach a cluster. Certificates are PEM text. */
export interface Connection {
  readonly server: URL;
  readonly cluster: Cluster;
  readonly user: User;
  readonly ca: string | undefined;
  readonly cert: string | undefined;
  readonly key: string | undefined;
}

const POD_FOLDER = "/var/run/secrets/kubernetes.io/serviceaccount";

function ofPod({ surroundings }: Settings, folder: string): { cluster: Cluster; user: User } {
  const { KUBERNETES_SERVICE_HOST: host, KUBERNETES_SERVICE_PORT: port } = surroundings.environment;
  if (!host || !port)
    throw invalidSettings(
      '"in_cluster_config" needs KUBERNETES_SERVICE_HOST and KUBERNETES_SERVICE_PORT, which a pod has.',
    );
  const server = `https://${host.includes(":") ? `[${host}]` : host}:${port}`;
  return { cluster: { server, "certificate-authority": `${folder}/ca.crt` }, user: { tokenFile: `${folder}/token` } };
}

function pathsOf(settings: Settings): string[] {
  const path = settings.text("config_path", "KUBE_CONFIG_PATH");
  if (path) return [path];
  if (settings.has("config_paths")) return settings.texts("config_paths");
  return settings.surroundings.environment.KUBE_CONFIG_PATHS?.split(delimiter).filter(Boolean) ?? [];
}

async function baseOf(settings: Settings, podFolder: string): Promise<{ cluster: Cluster; user: User }> {
  if (settings.flag("in_cluster_config", "KUBE_IN_CLUSTER_CONFIG")) return ofPod(settings, podFolder);
  const paths = pathsOf(settings);
  const chosen = {
    context: settings.text("config_context", "KUBE_CTX"),
    cluster: settings.text("config_context_cluster", "KUBE_CTX_CLUSTER"),
    user: settings.text("config_context_auth_info", "KUBE_CTX_AUTH_INFO"),
  };
  const found =
    paths.length > 0 && (await import("./kubeconfig.ts")).readKubeconfig(settings.surroundings, paths, chosen);
  if (found) return found;
  if (settings.text("host", "KUBE_HOST")) return { cluster: {}, user: {} };
  if (paths.length > 0)
    throw invalidSettings('The kubeconfig that "config_path" or "config_paths" names does not exist.');
  if (settings.surroundings.environment.KUBERNETES_SERVICE_HOST) return ofPod(settings, podFolder);
  throw invalidSettings(
    'Give "config_path", "host" or "in_cluster_config". KUBECONFIG and ~/.kube/config are not read unless named.',
  );
}

function execOf(settings: Settings): Exec | undefined {
  if (!settings.has("exec")) return undefined;
  return {
    apiVersion: settings.required("exec.api_version"),
    command: settings.required("exec.command"),
    args: settings.texts("exec.args"),
    env: settings.pairs("exec.env").map(([name, value]) => ({ name, value })),
  };
}

function serverOf(address: string | undefined): URL {
  if (!address) throw invalidSettings('The kubeconfig selects no cluster. Give "config_context" or "host".');
  const whole = address.includes("://") ? address : `https://${address}`;
  if (/^https?:/.test(whole) && URL.canParse(whole)) return new URL(whole);
  throw invalidSettings("The cluster's address must be one of HTTP or HTTPS.");
}

const defined = (fields: object): object =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));

/** `podFolder` is where a pod has the token of its service account. */
export async function connectionOf(settings: Settings, podFolder = POD_FOLDER): Promise<Connection> {
  const base = await baseOf(settings, podFolder);
  const server = serverOf(settings.text("host", "KUBE_HOST") ?? base.cluster.server);
  // As with kubectl, a file's credentials never travel in the clear.
  const inFile = server.protocol === "https:" ? base.user : {};
  const token = settings.text("token", "KUBE_TOKEN");
  const user: User = {
    ...inFile,
    ...defined({
      username: settings.text("username", "KUBE_USER"),
      password: settings.text("password", "KUBE_PASSWORD"),
    }),
    ...defined({ exec: execOf(settings) }),
    ...(token && { token, tokenFile: "" }),
  };
  const unsupported = (["auth-provider", "as-groups", "as-user-extra"] as const).find(
    (name) => Object.keys(user[name] ?? {}).length > 0,
  );
  if (unsupported)
    throw invalidSettings(`A kubeconfig's "${unsupported}" is not supported. Use "exec", a token or a certificate.`);
  const cluster: Cluster = {
    ...defined({ "proxy-url": settings.text("proxy_url", "KUBE_PROXY_URL") }),
    ...base.cluster,
    ...defined({ "insecure-skip-tls-verify": settings.flag("insecure", "KUBE_INSECURE") }),
  };
  if (/^(?!https?:)\w+:\/\//.test(cluster["proxy-url"] ?? ""))
    throw invalidSettings('Only an HTTP or HTTPS proxy is supported as "proxy_url".');

  const entries = { ...cluster, ...user };
  function pem(name: string, variable: string, field: "certificate-authority" | "client-certificate" | "client-key") {
    const [data, path] = [entries[`${field}-data`], entries[field]];
    const fromFile = () =>
      data ? Buffer.from(`${data}`, "base64").toString() : path && readNamedText(settings.surroundings, field, path);
    return settings.text(name, variable) ?? fromFile();
  }
  const ca = pem("cluster_ca_certificate", "KUBE_CLUSTER_CA_CERT_DATA", "certificate-authority");
  const cert = pem("client_certificate", "KUBE_CLIENT_CERT_DATA", "client-certificate");
  const key = pem("client_key", "KUBE_CLIENT_KEY_DATA", "client-key");
  if (!cert !== !key) throw invalidSettings('Give "client_certificate" and "client_key" together.');
  return { server, cluster, user, ca, cert, key };
}
