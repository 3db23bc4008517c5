import { gunzipSync } from "node:zlib";
import { codeOf } from "@terrace/system";
import { LARGEST_STATE } from "../storage.ts";

/** Undefined unless the bytes are whole and their checksum holds. Throws if they unpack to more than a state can be. */
export function unpacked(bytes: Buffer): Buffer | undefined {
  try {
    return gunzipSync(bytes, { maxOutputLength: LARGEST_STATE });
  } catch (thrown) {
    if (codeOf(thrown) === "ERR_BUFFER_TOO_LARGE") throw new Error("it unpacks to more than the limit of 512 MiB");
    return undefined;
  }
}

export const piecesOf = (bytes: Buffer, size: number): Buffer[] =>
  Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) => bytes.subarray(at * size, (at + 1) * size));
