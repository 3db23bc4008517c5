import { expectSuccess, type HttpClient, HttpError, type HttpResponse, httpClient } from "@terrace/download";
import { digest } from "@terrace/system";
import { holderOf } from "../../lock.ts";
import { LARGEST_STATE, type Remote, type Storage } from "../../storage.ts";
import { invalidSettings, type Settings } from "../settings.ts";

const STALL_MS = 120_000;
const LOCKED = [409, 423];

const variableFor = (name: string): string => `TF_HTTP_${name.toUpperCase()}`;

/** Another status of success, such as 202, may come from something in front of the server, and promises nothing. */
function expectStatus(response: HttpResponse, ...statuses: number[]): HttpResponse {
  if (statuses.includes(expectSuccess(response).status)) return response;
  throw new HttpError(response.url, `answered with status ${response.status}, and not ${statuses.join(" or ")}`);
}

function parseAddress(name: string, text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol)) return url;
  throw invalidSettings(`The setting "${name}" must be an HTTP or HTTPS address.`);
}

function clientFor(settings: Settings): HttpClient {
  const count = (name: string) => settings.count(name, variableFor(name));
  const [ca, cert, key] = ["client_ca_certificate_pem", "client_certificate_pem", "client_private_key_pem"].map(
    (name) => settings.text(name, variableFor(name)),
  );
  if (!cert !== !key) throw invalidSettings('Give "client_certificate_pem" and "client_private_key_pem" together.');
  return httpClient({
    ...settings.surroundings,
    retries: count("retry_max") ?? 2,
    firstWaitMs: (count("retry_wait_min") ?? 1) * 1000,
    longestWaitMs: (count("retry_wait_max") ?? 30) * 1000,
    stallMs: STALL_MS,
    tls: { ca, cert, key, skipVerification: settings.flag("skip_cert_verification") },
  });
}

/** A state at one address, which is read with GET. The other methods and the lock's addresses are settings. */
export function httpRemote(settings: Settings): Remote {
  const text = (name: string) => settings.text(name, variableFor(name));
  const address = parseAddress("address", settings.required("address", variableFor("address")));
  const [lockAddress, unlockAddress] = ["lock_address", "unlock_address"].map((name) => {
    const given = text(name);
    return given === undefined ? undefined : parseAddress(name, given);
  });
  const client = clientFor(settings);
  const login = text("username") && Buffer.from(`${text("username")}:${text("password") ?? ""}`).toString("base64");
  let lockId: string | undefined;

  function send(method: string, url: URL, body?: string | Buffer): Promise<HttpResponse> {
    const headers = {
      ...(login && { authorization: `Basic ${login}` }),
      ...(body && {
        "content-type": "application/json",
        "content-md5": digest("md5", body).toString("base64"),
      }),
    };
    return client({ method, url, headers, body, mostBytes: LARGEST_STATE });
  }

  const storage: Storage = {
    path: address.origin + address.pathname,
    locking: lockAddress ? "stored" : "none",

    async get() {
      const response = await send("GET", address);
      return response.status === 404 ? undefined : expectStatus(response, 200, 204).body;
    },

    async put(content) {
      const url = new URL(address);
      if (lockId) url.searchParams.set("ID", lockId);
      expectStatus(await send(text("update_method") ?? "POST", url, content), 200, 201, 204);
    },

    async delete() {
      expectStatus(await send("DELETE", address), 200, 204);
    },

    async tryLock(info) {
      if (!lockAddress) return undefined;
      const response = await send(text("lock_method") ?? "LOCK", lockAddress, JSON.stringify(info));
      const holder = response.body.toString();
      if (!LOCKED.includes(response.status)) expectStatus(response, 200);
      // A request that was sent again meets its own lock.
      else if (holderOf(holder).ID !== info.ID) return { holder };
      lockId = info.ID;
      return undefined;
    },

    async unlock(info) {
      const isOwn = lockId === info.ID;
      lockId = undefined;
      if (unlockAddress)
        expectStatus(await send(text("unlock_method") ?? "UNLOCK", unlockAddress, JSON.stringify(info)), 200);
      else if (lockAddress && !isOwn) throw new Error('"unlock_address" is not set');
    },
  };
  // The query may be all that tells two states apart.
  return { server: address.origin + address.search, storage: () => storage };
}
