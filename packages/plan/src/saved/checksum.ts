let table: Int32Array | undefined;

function makeTable(): Int32Array {
  return Int32Array.from({ length: 256 }, (_, byte) => {
    let remainder = byte;
    for (let bit = 0; bit < 8; bit++) remainder = remainder & 1 ? 0xedb88320 ^ (remainder >>> 1) : remainder >>> 1;
    return remainder;
  });
}

/** CRC-32, as eight hexadecimal digits. It finds damage, not tampering. */
export function checksum(bytes: Uint8Array): string {
  table ??= makeTable();
  const remainders = table;
  let sum = -1;
  for (let at = 0; at < bytes.length; at++) {
    sum = (remainders[(sum ^ (bytes[at] as number)) & 255] as number) ^ (sum >>> 8);
  }
  return (~sum >>> 0).toString(16).padStart(8, "0");
}
