import type { BigIntStats } from "node:fs";

/** File times can be this coarse, so a newer file could change again without its times showing it. */
const SETTLING_MS = 2000n;

/** A text that differs once a file has been written or replaced, if the file `isSettled` when the text is made. */
export const stampOf = ({ size, dev, ino, ctimeNs, mtimeNs }: BigIntStats): string =>
  [size, dev, ino, ctimeNs, mtimeNs].join();

/** Whether a file's last change is so long ago that the next one will show in its stamp. */
export const isSettled = ({ ctimeMs }: BigIntStats): boolean => ctimeMs + SETTLING_MS < BigInt(Date.now());
