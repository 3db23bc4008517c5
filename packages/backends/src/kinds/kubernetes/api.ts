import type { HttpResponse } from "@terrace/download";
import type { Surroundings } from "@terrace/system";
import { LARGEST_STATE } from "../../storage.ts";
import { keptFresh } from "../credentials.ts";
import { parsed, refusedBy, replyOf, serverClient, succeeded } from "../server.ts";
import type { Connection } from "./connection.ts";
import { credentialsOf } from "./sign-in.ts";

type Pairs = Readonly<Record<string, string | undefined>>;

/** A Secret or a Lease. One that was read has more fields, which a write must send back. */
export interface KubeObject {
  readonly metadata: {
    readonly name: string;
    readonly resourceVersion?: string;
    readonly labels?: Pairs;
    readonly annotations?: Pairs;
  };
  readonly data?: Pairs;
  readonly spec?: { readonly holderIdentity?: string | undefined };
}

/** The objects of one kind in one namespace. */
export interface Collection {
  get(name: string): Promise<KubeObject | undefined>;
  /** As they all were at one moment. With `onlyMetadata`, the server may leave the rest out. */
  list(selector: string, onlyMetadata?: boolean): Promise<KubeObject[]>;
  /** Creates it, or replaces the version that was read. False if that is no longer how things stand. */
  write(object: KubeObject): Promise<boolean>;
  /** Does nothing if it is gone. */
  delete(name: string): Promise<void>;
}

type Send = (method: string, route: string, options?: { body?: object; accept?: string }) => Promise<HttpResponse>;

const [UNAUTHORIZED, NOT_FOUND, CONFLICT] = [401, 404, 409];
const METADATA = "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1, application/json";

function senderFor(surroundings: Surroundings, connection: Connection): Send {
  const { server, cluster, user, ca } = connection;
  const proxy = cluster["proxy-url"];
  const environment = {
    ...surroundings.environment,
    ...(proxy && { HTTPS_PROXY: proxy, HTTP_PROXY: proxy, NO_PROXY: "", no_proxy: "" }),
  };
  const standing = {
    // A certificate is checked against this header's name.
    ...(cluster["tls-server-name"] && { host: cluster["tls-server-name"] }),
    ...(user.as && { "impersonate-user": user.as }),
    ...(user["as-uid"] && { "impersonate-uid": user["as-uid"] }),
  };
  const signIn = () =>
    keptFresh(async () => {
      const { authorization, cert, key, expires } = await credentialsOf(surroundings, connection);
      const tls = { ca, cert, key, skipVerification: cluster["insecure-skip-tls-verify"] === true };
      const headers = { ...standing, ...(authorization && { authorization }) };
      return { expires, headers, client: serverClient({ ...surroundings, environment, tls }) };
    });
  let signedIn = signIn();

  return async (method, route, { body, accept = "application/json" } = {}) => {
    const request = {
      method,
      url: server.href.replace(/\/+$/, "") + route,
      body: body && JSON.stringify(body),
      mostBytes: LARGEST_STATE,
    };
    async function send(): Promise<HttpResponse> {
      const { client, headers } = await signedIn();
      return client({
        ...request,
        headers: { ...headers, accept, ...(body && { "content-type": "application/json" }) },
      });
    }
    const response = await send();
    if (response.status !== UNAUTHORIZED || !(user.exec || user.tokenFile)) return response;
    // A token may end without having said when.
    signedIn = signIn();
    return send();
  };
}

function checked(response: HttpResponse): HttpResponse {
  if (succeeded(response)) return response;
  throw refusedBy(response, parsed<{ message?: string }>(response.body)?.message);
}

const collection = (send: Send, route: string): Collection => ({
  async get(name) {
    const response = await send("GET", `${route}/${name}`);
    return response.status === NOT_FOUND ? undefined : replyOf<KubeObject>(checked(response));
  },
  async list(labelSelector, onlyMetadata) {
    const response = await send(
      "GET",
      `${route}?${new URLSearchParams({ labelSelector })}`,
      onlyMetadata ? { accept: METADATA } : {},
    );
    const { items } = replyOf<{ items?: KubeObject[] | null }>(checked(response));
    if (items === undefined) throw refusedBy(response, "the reply is not a list");
    return items ?? [];
  },
  async write(body) {
    const { name, resourceVersion } = body.metadata;
    const response = await (resourceVersion
      ? send("PUT", `${route}/${name}`, { body })
      : send("POST", route, { body }));
    return response.status !== CONFLICT && succeeded(checked(response));
  },
  async delete(name) {
    const response = await send("DELETE", `${route}/${name}`);
    if (response.status !== NOT_FOUND) checked(response);
  },
});

/** The Secrets and the Leases of a namespace. */
export function collectionsIn(
  surroundings: Surroundings,
  connection: Connection,
  namespace: string,
): Record<"secrets" | "leases", Collection> {
  const send = senderFor(surroundings, connection);
  return {
    secrets: collection(send, `/api/v1/namespaces/${namespace}/secrets`),
    leases: collection(send, `/apis/coordination.k8s.io/v1/namespaces/${namespace}/leases`),
  };
}
