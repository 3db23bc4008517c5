import type { HttpClient, HttpResponse } from "@terrace/download";
import type { Authorize } from "@terrace/google";
import { digest } from "@terrace/system";
import { LARGEST_STATE } from "../../storage.ts";
import { parsed, refusedBy, replyOf, serverClient, succeeded } from "../server.ts";
import { invalidSettings, type Settings } from "../settings.ts";
import { signIn } from "./sign-in.ts";

/** What a request adds, and which statuses beside success it has an answer to. */
interface Extras {
  readonly query?: Readonly<Record<string, string>>;
  readonly headers?: Readonly<Record<string, string>>;
  readonly body?: Buffer;
  readonly expected?: readonly number[];
}

function endpointOf(settings: Settings, emulator: string | undefined): URL {
  const variables = ["GOOGLE_BACKEND_STORAGE_CUSTOM_ENDPOINT", "GOOGLE_STORAGE_CUSTOM_ENDPOINT"];
  const origin = emulator?.replace(/^(?!\w+:\/\/)/, "http://").replace(/\/+$/, "") ?? "https://storage.googleapis.com";
  const address = settings.text("storage_custom_endpoint", ...variables) ?? `${origin}/storage/v1/`;
  if (/^https?:\/\//.test(address) && URL.canParse(address)) return new URL(address.replace(/\/*$/, "/"));
  throw invalidSettings('The setting "storage_custom_endpoint" must be an HTTP or HTTPS address.');
}

/** The objects of one bucket, through Cloud Storage's JSON interface. */
export class Bucket {
  readonly name: string;
  readonly endpoint: URL;
  readonly #objects: string;
  readonly #client: HttpClient;
  readonly #authorize: Authorize;

  constructor(settings: Settings) {
    const emulator = settings.surroundings.environment.STORAGE_EMULATOR_HOST || undefined;
    this.name = settings.required("bucket");
    this.endpoint = endpointOf(settings, emulator);
    this.#objects = `b/${encodeURIComponent(this.name)}/o`;
    this.#client = serverClient(settings.surroundings);
    // Google's own clients send an emulator no credentials.
    this.#authorize = emulator ? async () => ({}) : signIn(settings);
  }

  async #send(method: string, route: string, { query, headers, body, expected }: Extras): Promise<HttpResponse> {
    const url = new URL(`${route}?${new URLSearchParams(query)}`, this.endpoint);
    const signed = { ...headers, ...(await this.#authorize()) };
    const response = await this.#client({ method, url, headers: signed, body, mostBytes: LARGEST_STATE });
    if (succeeded(response) || expected?.includes(response.status)) return response;
    throw refusedBy(
      response,
      parsed<{ error?: { message?: string } }>(response.body)?.error?.message ?? `${response.body}`,
    );
  }

  object(method: "GET" | "DELETE", name: string, extras: Extras): Promise<HttpResponse> {
    return this.#send(method, `${this.#objects}/${encodeURIComponent(name)}`, extras);
  }

  upload(name: string, body: Buffer, extras: Extras): Promise<HttpResponse> {
    const query = { ...extras.query, uploadType: "media", name };
    const hash = `md5=${digest("md5", body).toString("base64")}`;
    const headers = { ...extras.headers, "content-type": "application/json", "x-goog-hash": hash };
    return this.#send("POST", `/upload/storage/v1/${this.#objects}`, { ...extras, query, headers, body });
  }

  /** Throws if there is no such bucket, which a missing object's status does not tell. */
  async checkExists(prefix: string): Promise<void> {
    const query = { prefix, maxResults: "1" };
    // The right to read an object does not bring that to list them.
    await this.#send("GET", this.#objects, { query, expected: [403] });
  }

  /** Of the objects that are directly in the folder `prefix`. */
  async names(prefix: string): Promise<string[]> {
    const names: string[] = [];
    let pageToken: string | undefined;
    do {
      const query = { prefix, delimiter: "/", ...(pageToken && { pageToken }) };
      const response = await this.#send("GET", this.#objects, { query });
      const page: { items?: { name: string }[]; nextPageToken?: string } = replyOf(response);
      names.push(...(page.items ?? []).map(({ name }) => name));
      pageToken = page.nextPageToken;
    } while (pageToken);
    return names;
  }
}
