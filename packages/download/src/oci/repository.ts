import { digest, digestFile, type Surroundings } from "@terrace/system";
import type { Network } from "../hosts/network.ts";
import { expectSuccess, HttpError, type HttpRequest, type HttpResponse, jsonOf } from "../http/request.ts";
import { ociLoginFor } from "./credentials.ts";

const MANIFEST = "application/vnd.oci.image.manifest.v1+json";
const LARGEST_MANIFEST = 4 * 2 ** 20;
const NAME = /^[a-z\d]+(?:(?:[._/]|__|-+)[a-z\d]+)*$/;
const TAG = /^\w[\w.-]{0,127}$/;
const DIGEST = /^(sha256|sha384|sha512):([\da-f]{64,128})$/;

function partsOf(text: string): [algorithm: string, hex: string] {
  const [, algorithm, hex] = DIGEST.exec(text) ?? [];
  if (algorithm && hex) return [algorithm, hex];
  throw new Error(`${JSON.stringify(text)} is not a digest such as sha256:…`);
}

/** One repository of a registry that speaks OCI Distribution. Failures are an `Error` whose message is a clause. */
export class OciRepository {
  readonly #host: string;
  readonly #name: string;
  readonly #network: Network;
  readonly #surroundings: Surroundings;
  #authorization: string | undefined;

  constructor(host: string, name: string, network: Network, surroundings: Surroundings) {
    if (!host || !NAME.test(name)) throw new Error("it does not name a registry and a repository in lower case");
    this.#host = host;
    this.#name = name;
    this.#network = network;
    this.#surroundings = surroundings;
  }

  /** The image manifest that a tag or a digest names. One that is named by its digest must have it. */
  async manifest(reference: { readonly tag: string } | { readonly digest: string }): Promise<Record<string, unknown>> {
    const name = "tag" in reference ? reference.tag : reference.digest;
    const expected = "tag" in reference ? undefined : partsOf(name);
    if (!expected && !TAG.test(name)) throw new Error(`${JSON.stringify(name)} is not a valid tag`);
    const response = await this.#get(`manifests/${name}`, {
      headers: { accept: MANIFEST },
      mostBytes: LARGEST_MANIFEST,
    });
    if (expected && digest(expected[0], response.body).toString("hex") !== expected[1]) {
      throw new Error("its manifest does not match the digest in its address");
    }
    return jsonOf(response);
  }

  /** Saves a blob to a file, and checks it against its digest. */
  async saveBlob(
    name: string,
    request: Pick<HttpRequest, "mostBytes" | "onProgress"> & { saveTo: string },
  ): Promise<void> {
    const [algorithm, hex] = partsOf(name);
    await this.#get(`blobs/${name}`, request);
    if (digestFile(algorithm, request.saveTo).toString("hex") !== hex) {
      throw new Error("its layer does not match the digest in its manifest");
    }
  }

  /** A registry says how to sign in only when it refuses a request. */
  async #get(path: string, request: Omit<HttpRequest, "url">): Promise<HttpResponse> {
    const url = new URL(
      `https://${this.#host.replace(/^docker\.io$/, "registry-1.docker.io")}/v2/${this.#name}/${path}`,
    );
    const send = () => {
      const login = this.#authorization ? { authorization: this.#authorization } : undefined;
      return this.#network.send({ ...request, url, headers: { ...request.headers, ...login } });
    };
    const first = await send();
    // A host that we were only redirected to does not get to ask for the login.
    if (first.status !== 401 || first.url.host !== url.host) return expectSuccess(first);
    this.#authorization = await this.#answer(`${first.headers["www-authenticate"]}`);
    return expectSuccess(this.#authorization ? await send() : first);
  }

  async #answer(challenge: string): Promise<string | undefined> {
    const files = this.#network.cliFiles?.() ?? { bodies: [], warnings: [] };
    const login = await ociLoginFor(this.#host, this.#name, files, this.#surroundings);
    const { username, password = "", accessToken, refreshToken } = login;
    const basic = username && `Basic ${Buffer.from(`${username}:${password}`).toString("base64")}`;
    if (!/^bearer /i.test(challenge)) return basic;
    if (accessToken) return `Bearer ${accessToken}`;
    const pairs = challenge.matchAll(/(\w+)=(?:"([^"]*)"|([^\s,]*))/g);
    const { realm = "", service } = Object.fromEntries(
      Array.from(pairs, ([, name = "", quoted, bare]) => [name.toLowerCase(), quoted ?? bare]),
    );
    if (!realm.startsWith("https://") || !URL.canParse(realm))
      throw new Error("its registry names no HTTPS address to sign in at");
    const [url, query] = [new URL(realm), { ...(service && { service }), scope: `repository:${this.#name}:pull` }];
    let request: HttpRequest = { url, headers: basic ? { authorization: basic } : {} };
    if (refreshToken) {
      const form = { ...query, grant_type: "refresh_token", refresh_token: refreshToken, client_id: "terrace" };
      const headers = { "content-type": "application/x-www-form-urlencoded" };
      request = { url, method: "POST", headers, body: `${new URLSearchParams(form)}` };
    } else for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
    const { token, access_token } = jsonOf(await this.#network.send(request));
    const granted = access_token || token;
    if (typeof granted === "string") return `Bearer ${granted}`;
    throw new HttpError(url, "gave no token");
  }
}
