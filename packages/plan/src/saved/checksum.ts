import CRC32 from "crc-32";

/** CRC-32, as eight hexadecimal digits. It finds damage, not tampering. */
export const checksum = (bytes: Uint8Array): string => (CRC32.buf(bytes) >>> 0).toString(16).padStart(8, "0");
