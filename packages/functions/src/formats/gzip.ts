import { crcLibrary, inflateLibrary } from "#libraries";
import { checkStringLength } from "../arguments.ts";
import { problem } from "../error.ts";
import { deflate } from "./deflate/deflate.ts";

// Deflate, with no name, time or operating system.
const HEADER = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff];
const TRAILER_LENGTH = 8;

const crc32 = (bytes: Uint8Array): number => crcLibrary().buf(bytes) >>> 0;

const trailerOf = (bytes: Uint8Array) => new DataView(bytes.buffer, bytes.byteOffset + bytes.length - TRAILER_LENGTH);

export function gzip(data: Uint8Array): Uint8Array {
  const body = deflate(data);
  const bytes = new Uint8Array(HEADER.length + body.length + TRAILER_LENGTH);
  bytes.set(HEADER);
  bytes.set(body, HEADER.length);
  trailerOf(bytes).setUint32(0, crc32(data), true);
  trailerOf(bytes).setUint32(4, data.length, true);
  return bytes;
}

export function gunzip(bytes: Uint8Array): Uint8Array {
  const invalid = () => problem("this is not valid gzip data", 0);
  if (bytes.length < HEADER.length + TRAILER_LENGTH || bytes[0] !== HEADER[0] || bytes[1] !== HEADER[1])
    throw invalid();
  // The library writes no more than the length that the trailer states.
  checkStringLength(trailerOf(bytes).getUint32(4, true));
  let data: Uint8Array;
  try {
    data = inflateLibrary().gunzipSync(bytes);
  } catch {
    throw invalid();
  }
  if (crc32(data) !== trailerOf(bytes).getUint32(0, true)) throw invalid();
  return data;
}
