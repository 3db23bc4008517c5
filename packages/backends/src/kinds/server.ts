// What the backends that speak to a server's JSON or XML interface share.
export {
  encodePath,
  oneLine,
  parsed,
  refusedBy,
  replyOf,
  serverClient,
  succeeded,
  withoutProxies,
} from "@terrace/download/internal";

export const notLocked = (): Error => new Error("it is not locked");

export const wrongLockId = (found: string | undefined, given: string): Error =>
  new Error(found ? `its lock has the ID ${found}, not ${given}` : `its lock does not have the ID ${given}`);
