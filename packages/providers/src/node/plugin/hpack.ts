// As much of HPACK (RFC 7541) as a gRPC client needs that has told the server to keep no table of earlier headers.

/** The Huffman code is canonical, so the symbols of each length define it. Longer codes are not printable ASCII. */
const SYMBOLS_BY_LENGTH: Readonly<Record<number, string>> = {
  5: "012aceiost",
  6: " %-./3456789=A_bdfghlmnpru",
  7: ":BCDEFGHIJKLMNOPQRSTUVWYjkqvwxyz",
  8: "&*,;XZ",
  10: '!"()?',
  11: "'+|",
  12: "#>",
  13: "\0$@[]~",
  14: "^}",
  15: "<`{",
  19: "\\",
};
const LONGEST_CODE = 19;

function decodeHuffman(bytes: Buffer): string {
  let text = "";
  // `offset` is how far the bits so far lie past the first code of their length.
  let [offset, length] = [0, 0];
  for (const byte of bytes) {
    for (let bit = 7; bit >= 0; bit--) {
      offset = offset * 2 + ((byte >> bit) & 1);
      const symbols = SYMBOLS_BY_LENGTH[++length] ?? "";
      if (offset < symbols.length) {
        text += symbols[offset];
        [offset, length] = [0, 0];
      } else if (length === LONGEST_CODE) return `${text}…`;
      else offset -= symbols.length;
    }
  }
  return text;
}

/** The headers of a block whose names are spelled out, as gRPC's own are. Those from HPACK's fixed table are skipped. */
export function decodeHeaders(block: Buffer): Map<string, string> {
  const headers = new Map<string, string>();
  let at = 0;
  const integer = (prefixBits: number): number => {
    const full = (1 << prefixBits) - 1;
    let value = block.readUInt8(at++) & full;
    for (let scale = 1, more = value === full; more; scale *= 128) {
      const byte = block.readUInt8(at++);
      value += (byte & 0x7f) * scale;
      more = byte >= 0x80;
    }
    return value;
  };
  const text = (): string => {
    const isCoded = block.readUInt8(at) >= 0x80;
    const length = integer(7);
    const bytes = block.subarray(at, at + length);
    at += length;
    return isCoded ? decodeHuffman(bytes) : bytes.toString("latin1");
  };
  while (at < block.length) {
    const first = block.readUInt8(at);
    if (first >= 0x80) integer(7);
    else if (first >> 5 === 1) integer(5);
    else {
      const name = integer(first >= 0x40 ? 6 : 4) === 0 ? text() : undefined;
      const value = text();
      if (name !== undefined) headers.set(name, value);
    }
  }
  return headers;
}

const LONGEST_SHORT_TEXT = 126;

/** Spells headers out, with no table and no Huffman code. Each name and value must be short ASCII. */
export function encodeHeaders(headers: Readonly<Record<string, string>>): Buffer {
  const text = (value: string): string => {
    if (value.length > LONGEST_SHORT_TEXT) throw new Error(`the header "${value}" is too long`);
    return String.fromCharCode(value.length) + value;
  };
  return Buffer.from(
    Object.entries(headers)
      .map(([name, value]) => `\0${text(name)}${text(value)}`)
      .join(""),
    "latin1",
  );
}
