// A writer locks its journal, and the system releases that when the process ends. A process ID would not do:
// it is used again after a restart, and means nothing in another container. Where files cannot be locked, every journal
// looks abandoned, and only the state's own lock and the check before each write keep two runs apart.
import { tryMarkFile } from "@terrace/system/internal";

function ifPossible<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export const markInUse = (descriptor: number): void => void ifPossible(() => tryMarkFile(descriptor, "exclusive"));

export const isMarkedInUse = (descriptor: number): boolean =>
  ifPossible(() => tryMarkFile(descriptor, "shared")) === false;
