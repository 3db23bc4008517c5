import { createHash } from "node:crypto";

const [LEAST, MOST] = [20, 500];

/** The milliseconds that a "create", "read" or "delete" of an object takes. They are even on a log scale, so few are slow. */
export function latency(call, name) {
  const share = createHash("sha256").update(`${call} ${name}`).digest().readUInt32BE() / 2 ** 32;
  return Math.round(LEAST * (MOST / LEAST) ** share);
}
