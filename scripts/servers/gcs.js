// A stand-in for one bucket of Cloud Storage: generations, preconditions, customer keys and paged lists.
// It takes multipart and media uploads, not resumable ones. Each request is a line of the log.
import { createHash, verify } from "node:crypto";
import { createServer } from "node:http";

const PAGE = 2; // so that a client which reads one page is caught
const failure = (code, message) => [code, { error: { code, message, errors: [{ message }] } }];

function crc32c(data) {
  let crc = ~0;
  for (const byte of data) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0x82f63b78 : 0);
  }
  return Buffer.from([24, 16, 8, 0].map((shift) => ~crc >>> shift)).toString("base64");
}

function multipart(type, body) {
  const boundary = /boundary="?([^";]+)/.exec(type)[1];
  const parts = `\r\n${body.toString("latin1")}`.split(`\r\n--${boundary}`).slice(1, 3);
  const [fields, data] = parts.map((part) => Buffer.from(part.slice(part.indexOf("\r\n\r\n") + 4), "latin1"));
  return [JSON.parse(fields), data];
}

export function cloudStorage({ bucket, token, publicKey }) {
  const objects = new Map();
  let generation = Date.now() * 1000;

  function signed(jwt) {
    const [header, claims, signature = ""] = jwt.split(".");
    return verify("sha256", Buffer.from(`${header}.${claims}`), publicKey, Buffer.from(signature, "base64url"));
  }

  function unmet(query, object) {
    const wanted = query.get("ifGenerationMatch");
    return wanted !== null && wanted !== (object?.fields.generation ?? "0") && failure(412, "conditionNotMet");
  }

  function list(query) {
    const [prefix, delimiter] = [query.get("prefix") ?? "", query.get("delimiter")];
    const cut = (name) => (delimiter ? name.indexOf(delimiter, prefix.length) + 1 : 0);
    const names = [...objects.keys()]
      .filter((name) => name.startsWith(prefix))
      .map((name) => name.slice(0, cut(name) || undefined));
    const rest = [...new Set(names)].sort().filter((name) => name > (query.get("pageToken") ?? ""));
    const page = rest.slice(0, PAGE);
    const items = page.filter((name) => !cut(name)).map((name) => objects.get(name).fields);
    return [
      200,
      {
        kind: "storage#objects",
        items,
        prefixes: page.filter(cut),
        nextPageToken: rest.length > PAGE ? page.at(-1) : undefined,
      },
    ];
  }

  function upload(query, headers, body) {
    const kind = query.get("uploadType");
    if (kind !== "multipart" && kind !== "media") return failure(400, `this stand-in takes no ${kind} upload`);
    const [given, data] = kind === "media" ? [{}, body] : multipart(headers["content-type"], body);
    const name = query.get("name") ?? given.name;
    const refusal = unmet(query, objects.get(name));
    if (refusal) return refusal;
    const keySha256 = headers["x-goog-encryption-key-sha256"];
    const fields = {
      ...given,
      kind: "storage#object",
      bucket,
      name,
      generation: `${++generation}`,
      metageneration: "1",
      size: `${data.length}`,
      md5Hash: createHash("md5").update(data).digest("base64"),
      crc32c: crc32c(data),
      kmsKeyName: query.get("kmsKeyName") ?? undefined,
      customerEncryption: keySha256 && { encryptionAlgorithm: "AES256", keySha256 },
    };
    objects.set(name, { fields, data });
    return [200, fields];
  }

  function answer({ method, url, headers }, body) {
    const { pathname, searchParams: query } = new URL(url, "http://127.0.0.1");
    if (pathname === "/token") {
      if (!signed(new URLSearchParams(`${body}`).get("assertion") ?? "")) return [400, { error: "invalid_grant" }];
      return [200, { access_token: token, token_type: "Bearer", expires_in: 3600 }];
    }
    const bearer = headers.authorization?.replace(/^Bearer /, "") ?? "";
    if (bearer !== token && !signed(bearer)) return failure(401, "Invalid Credentials");
    const json = /^(?:\/upload|\/download)?\/storage\/v1\/b\/([^/]+)\/o(?:\/(.+))?$/.exec(pathname);
    const [, inBucket, name] = json ?? /^\/([^/]+)\/(.+)$/.exec(pathname) ?? [];
    if (inBucket !== bucket) return failure(404, "The specified bucket does not exist.");
    if (!name) return method === "POST" ? upload(query, headers, body) : list(query);
    const object = objects.get(decodeURIComponent(name));
    if (!object) return failure(404, "No such object.");
    const { fields, data } = object;
    const refusal = unmet(query, object);
    if (refusal) return refusal;
    if (method === "DELETE") return objects.delete(fields.name) && [204, Buffer.alloc(0)];
    if (json && query.get("alt") !== "media") return [200, fields];
    if (headers["x-goog-encryption-key-sha256"] !== fields.customerEncryption?.keySha256)
      return failure(400, "The encryption key is wrong.");
    return [
      200,
      data,
      { "x-goog-generation": fields.generation, "x-goog-hash": `crc32c=${fields.crc32c},md5=${fields.md5Hash}` },
    ];
  }

  return createServer(async (request, response) => {
    const [status, body, headers] = await request
      .toArray()
      .then((chunks) => answer(request, Buffer.concat(chunks)))
      .catch((error) => failure(400, error.message));
    console.log(status, request.method, request.url);
    const data = Buffer.isBuffer(body) ? body : Buffer.from(JSON.stringify(body));
    response
      .writeHead(status, { "Content-Type": "application/json", "Content-Length": data.length, ...headers })
      .end(data);
  });
}
