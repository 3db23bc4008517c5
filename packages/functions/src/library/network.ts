import { problem } from "../error.ts";
import { formatAddress, formatPrefix, type Prefix, parsePrefix, sizeOf } from "../formats/ip.ts";
import { define, defineOnText, Plain } from "../plain.ts";

const { string, integer, bigInteger } = Plain;
const prefix = { name: "prefix", type: string };

const endOf = ({ first, length, bits }: Prefix) => first + sizeOf(bits - length);

function extendedLength({ length, bits }: Prefix, added: number, argument: number): number {
  if (added < 0) throw problem("the number of new bits must not be negative", argument);
  if (length + added > bits) throw problem("the address has no room for this many new bits", argument);
  return length + added;
}

export const cidrhost = define({
  summary: "Gives the address with a given number in a range. A negative number counts from the end.",
  params: [prefix, { name: "hostnum", type: bigInteger }],
  returns: string,
  run(text, number) {
    const network = parsePrefix(text, 0);
    const end = endOf(network);
    const address = (number < 0n ? end : network.first) + number;
    if (address < network.first || address >= end)
      throw problem("the range has no host with this number", 1, String(number));
    return formatAddress(address, network.bits);
  },
});

export const cidrnetmask = defineOnText(
  "Gives the subnet mask of an IPv4 range.",
  (text) => {
    const { length, bits } = parsePrefix(text, 0);
    if (bits !== 32) throw problem("only IPv4 ranges have a subnet mask", 0);
    return formatAddress(sizeOf(bits) - sizeOf(bits - length), bits);
  },
  "prefix",
);

export const cidrsubnet = define({
  summary: "Gives the subnet with a given number, among those whose prefix is longer by some bits.",
  params: [prefix, { name: "newbits", type: integer }, { name: "netnum", type: bigInteger }],
  returns: string,
  run(text, added, number) {
    const network = parsePrefix(text, 0);
    const { first, bits } = network;
    const length = extendedLength(network, added, 1);
    if (number < 0n || number >= sizeOf(added))
      throw problem("the new bits cannot hold this subnet number", 2, String(number));
    return formatPrefix({ first: first + number * sizeOf(bits - length), length, bits });
  },
});

export const cidrsubnets = define({
  summary: "Lays out subnets one after another, each with a prefix that is longer by some bits.",
  params: [prefix],
  variadic: { name: "newbits", type: integer },
  returns: Plain.list(string),
  run(text, _, additions) {
    const network = parsePrefix(text, 0);
    const { bits } = network;
    let free = network.first;
    return additions.map((added, index) => {
      if (added < 1 || added > 32) throw problem("the number of new bits must be from 1 to 32", index + 1);
      const length = extendedLength(network, added, index + 1);
      const size = sizeOf(bits - length);
      const first = ((free + size - 1n) / size) * size;
      free = first + size;
      if (free > endOf(network)) throw problem("the range has no room left for this subnet", index + 1);
      return formatPrefix({ first, length, bits });
    });
  },
});

export const cidrcontains = define({
  summary: "Tells whether a range holds an address or another range.",
  params: [
    { name: "containing_prefix", type: string },
    { name: "contained_ip_or_prefix", type: string },
  ],
  returns: Plain.bool,
  run(outerText, innerText) {
    const outer = parsePrefix(outerText, 0);
    const inner = parsePrefix(
      innerText.includes("/") ? innerText : `${innerText}/${innerText.includes(":") ? 128 : 32}`,
      1,
    );
    if (outer.bits !== inner.bits) throw problem("IPv4 and IPv6 cannot be compared", 1);
    return inner.first >= outer.first && endOf(inner) <= endOf(outer);
  },
});
