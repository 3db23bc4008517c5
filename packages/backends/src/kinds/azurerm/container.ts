import type { HttpClient, HttpResponse } from "@terrace/download";
import { LARGEST_STATE } from "../../storage.ts";
import { encodePath, refusedBy, succeeded } from "../server.ts";
import type { Access } from "./access.ts";

/** What a request adds, and which of the service's error codes it has an answer to. */
export interface Extras {
  readonly query?: Readonly<Record<string, string>>;
  readonly headers?: Readonly<Record<string, string>>;
  readonly body?: Buffer;
  readonly expected?: RegExp;
}

const ENTITIES: Readonly<Record<string, string>> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

/** The text of each element of this name. The service's replies nest none in another, and have no other markup. */
const textsOf = (xml: Buffer, element: string): string[] =>
  Array.from(xml.toString().matchAll(new RegExp(`<${element}>([^<]*)<`, "g")), ([, text = ""]) =>
    text.replace(/&(amp|lt|gt|quot|apos);/g, (whole, name) => ENTITIES[name] ?? whole),
  );

export const errorCodeOf = ({ headers, body }: HttpResponse): string =>
  String(headers["x-ms-error-code"] ?? textsOf(body, "Code")[0] ?? "");

/** The blobs of one container. */
export class Container {
  readonly #name: string;
  readonly #client: HttpClient;
  readonly #connect: () => Promise<Access>;
  #access: Access | undefined;

  constructor(name: string, client: HttpClient, connect: () => Promise<Access>) {
    this.#name = name;
    this.#client = client;
    this.#connect = connect;
  }

  get isConnected(): boolean {
    return this.#access !== undefined;
  }

  /** With no `blob`, the request is about the container. */
  async send(
    method: string,
    blob: string,
    { query = {}, headers, body, expected }: Extras = {},
  ): Promise<HttpResponse> {
    this.#access ??= await this.#connect();
    const url = new URL(`${this.#access.endpoint}/${encodePath(this.#name + (blob && `/${blob}`))}`);
    url.search = `${new URLSearchParams(query)}`.replaceAll("+", "%20");
    const content = body ?? (method === "PUT" ? Buffer.alloc(0) : undefined);
    const standard = {
      "x-ms-version": "2023-11-03",
      "x-ms-date": new Date().toUTCString(),
      ...(content && { "content-length": `${content.length}` }),
    };
    const signed = await this.#access.sign({ method, url, headers: { ...standard, ...headers } });
    const response = await this.#client({ ...signed, body: content, mostBytes: LARGEST_STATE });
    if (succeeded(response) || expected?.test(errorCodeOf(response))) return response;
    // The lines after the first name the request and the time.
    const message = textsOf(response.body, "Message")[0]?.split("\n")[0];
    throw refusedBy(response, [errorCodeOf(response), message].filter(Boolean).join(": "));
  }

  async names(prefix: string): Promise<string[]> {
    const names: string[] = [];
    let marker: string | undefined;
    do {
      const query = { restype: "container", comp: "list", prefix, ...(marker && { marker }) };
      const { body } = await this.send("GET", "", { query });
      names.push(...textsOf(body, "Name"));
      marker = textsOf(body, "NextMarker")[0];
    } while (marker);
    return names;
  }
}
