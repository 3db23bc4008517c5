import { createHmac } from "node:crypto";

const SIGNED_HEADERS = [
  ..."content-encoding content-language content-length content-md5 content-type date".split(" "),
  ..."if-modified-since if-match if-none-match if-unmodified-since range".split(" "),
];

/** A request whose headers have names in lower case. */
export interface Unsigned {
  readonly method: string;
  readonly url: URL;
  readonly headers: Readonly<Record<string, string>>;
}

/** The service sorts names as a dictionary does: an underscore comes before digits, and a hyphen does not count. */
const sortKey = (name: string): string => name.replaceAll("-", "").replaceAll("_", "!");

/** The `Authorization` header of Azure Storage's Shared Key scheme. */
export function sharedKeyHeader(account: string, key: Buffer, { method, url, headers }: Unsigned): string {
  const own = Object.keys(headers).filter((name) => name.startsWith("x-ms-"));
  const lines = [
    method,
    ...SIGNED_HEADERS.map((name) => (name === "content-length" && headers[name] === "0" ? "" : (headers[name] ?? ""))),
    ...own.sort((a, b) => (sortKey(a) < sortKey(b) ? -1 : 1)).map((name) => `${name}:${headers[name]?.trim()}`),
    `/${account}${url.pathname}`,
    ...[...url.searchParams.keys()].sort().map((name) => `${name}:${url.searchParams.get(name)}`),
  ];
  return `SharedKey ${account}:${createHmac("sha256", key).update(lines.join("\n")).digest("base64")}`;
}
