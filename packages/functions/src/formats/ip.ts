// IP addresses as Terraform reads them: a leading zero does not make a number octal.
import { problem } from "../error.ts";
import { memoized } from "../memo.ts";

export interface Prefix {
  /** The first address in the range. */
  readonly first: bigint;
  readonly length: number;
  readonly bits: 32 | 128;
}

function parseIpv4(text: string): bigint | undefined {
  const octets = /^(\d+)\.(\d+)\.(\d+)\.(\d+)$/.exec(text);
  if (!octets) return undefined;
  let address = 0;
  for (let at = 1; at <= 4; at++) {
    const octet = Number(octets[at]);
    if (octet > 255) return undefined;
    address = address * 256 + octet;
  }
  return BigInt(address);
}

function parseIpv6(text: string): bigint | undefined {
  const lastGroup = text.lastIndexOf(":") + 1;
  const embedded = parseIpv4(text.slice(lastGroup));
  const halves = (embedded === undefined ? text : `${text.slice(0, lastGroup)}0:0`).split("::");
  const [head = [], tail = []] = halves.map((half) => (half === "" ? [] : half.split(":")));
  const missing = 8 - head.length - tail.length;
  if (halves.length > 2 || (halves.length === 2 ? missing < 1 : missing !== 0)) return undefined;
  const groups = [...head, ...new Array<string>(missing).fill("0"), ...tail];
  if (!groups.every((group) => /^0*[0-9A-Fa-f]{1,4}$/.test(group))) return undefined;
  return groups.reduce((total, group) => (total << 16n) | BigInt(`0x${group}`), 0n) | (embedded ?? 0n);
}

const readPrefix = memoized((text): Prefix | null => {
  const [, host = "", size] = /^([^/]*)\/(\d+)$/.exec(text) ?? [];
  const bits = host.includes(":") ? 128 : 32;
  const address = bits === 32 ? parseIpv4(host) : parseIpv6(host);
  const length = Number(size);
  if (address === undefined || length > bits) return null;
  return { first: address - (address % sizeOf(bits - length)), length, bits };
});

/** How many addresses this many bits can tell apart. */
export const sizeOf = (bits: number): bigint => 1n << BigInt(bits);

export function parsePrefix(text: string, argument: number): Prefix {
  const prefix = readPrefix(text);
  if (!prefix) throw problem("this is not an address range in CIDR notation", argument, text);
  return prefix;
}

export function formatAddress(address: bigint, bits: Prefix["bits"]): string {
  const isMappedIpv4 = bits === 128 && address >> 32n === 0xffffn;
  if (bits === 32 || isMappedIpv4) {
    const n = Number(address & 0xffffffffn);
    return `${n >>> 24}.${(n >>> 16) & 255}.${(n >>> 8) & 255}.${n & 255}`;
  }
  const full = Array.from({ length: 8 }, (_, i) => ((address >> BigInt(112 - 16 * i)) & 0xffffn).toString(16)).join(
    ":",
  );
  // RFC 5952: the first of the longest runs of zero groups is left out.
  const [run] = [...full.matchAll(/\b0(?::0)+\b/g)].sort((a, b) => b[0].length - a[0].length);
  if (!run) return full;
  return `${full.slice(0, Math.max(run.index - 1, 0))}::${full.slice(run.index + run[0].length + 1)}`;
}

export function formatPrefix({ first, length, bits }: Prefix): string {
  const address = formatAddress(first, bits);
  return `${address}/${bits === 128 && !address.includes(":") ? length - 96 : length}`;
}
