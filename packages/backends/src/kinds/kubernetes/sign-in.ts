import { codeOf, run, type Surroundings } from "@terrace/system";
import { readNamedText } from "../credentials.ts";
import { oneLine, parsed } from "../server.ts";
import type { Connection } from "./connection.ts";
import type { Exec } from "./kubeconfig.ts";

/** What a request is sent with, until `expires`. */
export interface Credentials {
  readonly authorization?: string | undefined;
  readonly cert: string | undefined;
  readonly key: string | undefined;
  readonly expires: number;
}

type Status = Partial<Record<"token" | "clientCertificateData" | "clientKeyData" | "expirationTimestamp", string>>;

/** Kubernetes replaces a pod's token long before it ends, so the file is read again now and then. */
const TOKEN_FILE_MS = 180_000;

function requestFor({ apiVersion, provideClusterInfo }: Exec, { server, cluster, ca }: Connection): string {
  const told = {
    server: server.href.replace(/\/$/, ""),
    "certificate-authority-data": ca && Buffer.from(ca).toString("base64"),
    "insecure-skip-tls-verify": cluster["insecure-skip-tls-verify"],
    "tls-server-name": cluster["tls-server-name"],
    "proxy-url": cluster["proxy-url"],
    config: cluster.extensions?.find(({ name }) => name === "client.authentication.k8s.io/exec")?.extension,
  };
  return JSON.stringify({
    apiVersion,
    kind: "ExecCredential",
    spec: { interactive: false, ...(provideClusterInfo && { cluster: told }) },
  });
}

/** What the program prints on standard output is never shown. */
async function fromProgram(surroundings: Surroundings, exec: Exec, connection: Connection): Promise<Credentials> {
  const { command = "", installHint } = exec;
  const added = Object.fromEntries((exec.env ?? []).map(({ name, value }) => [name, `${value}`]));
  const environment = { ...surroundings.environment, ...added, KUBERNETES_EXEC_INFO: requestFor(exec, connection) };
  const { status, stdout, stderr } = await run(command, (exec.args ?? []).map(String), {
    ...surroundings,
    environment,
  }).catch((thrown) => {
    throw new Error(
      `the credentials program ${command} cannot be run: ${codeOf(thrown)}${installHint ? `. ${oneLine(installHint)}` : ""}`,
    );
  });
  if (status !== 0)
    throw new Error(`the credentials program ${command} failed: ${oneLine(stderr) || `status ${status}`}`);
  const {
    token,
    clientCertificateData,
    clientKeyData,
    expirationTimestamp = "",
  } = parsed<{ status?: Status }>(stdout)?.status ?? {};
  if (!token && !(clientCertificateData && clientKeyData))
    throw new Error(`the credentials program ${command} printed no token or certificate`);
  return {
    authorization: token && `Bearer ${token}`,
    cert: clientCertificateData ?? connection.cert,
    key: clientKeyData ?? connection.key,
    expires: Date.parse(expirationTimestamp) || Infinity,
  };
}

/** Credentials that are written down come before a program's. */
export async function credentialsOf(surroundings: Surroundings, connection: Connection): Promise<Credentials> {
  const { user, cert, key } = connection;
  if (user.tokenFile) {
    const authorization = `Bearer ${readNamedText(surroundings, "tokenFile", user.tokenFile)}`;
    return { authorization, cert, key, expires: Date.now() + TOKEN_FILE_MS };
  }
  const login = user.username && `Basic ${Buffer.from(`${user.username}:${user.password ?? ""}`).toString("base64")}`;
  const authorization = user.token ? `Bearer ${`${user.token}`.trim()}` : login;
  if (user.exec && !authorization && !cert) return fromProgram(surroundings, user.exec, connection);
  return { authorization, cert, key, expires: Infinity };
}
