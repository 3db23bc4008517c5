import { holderOf } from "../../lock.ts";
import type { LockInfo, Refusal } from "../../storage.ts";

/** A place for a lock's text that only one run can fill. */
export interface LockSlot {
  /** False if it is taken. */
  create(text: string): Promise<boolean>;
  read(): Promise<string | undefined>;
  remove(): Promise<void>;
}

/** Fills every slot or none. */
export async function takeAll([slot, ...rest]: readonly LockSlot[], info: LockInfo): Promise<Refusal | undefined> {
  if (!slot) return undefined;
  if (!(await slot.create(JSON.stringify(info)))) {
    const holder = await slot.read();
    // A request that was sent again meets its own lock.
    if (holderOf(holder).ID !== info.ID) return { holder };
  }
  let taken = false;
  try {
    const refusal = await takeAll(rest, info);
    taken = !refusal;
    return refusal;
  } finally {
    if (!taken) await slot.remove();
  }
}

/** Empties the slots that hold this ID. A crash may have left only some of them filled. */
export async function releaseAll(slots: readonly LockSlot[], id: string): Promise<void> {
  const problems: unknown[] = [];
  let released = slots.length === 0;
  for (const slot of slots) {
    try {
      const holder = await slot.read();
      if (holder === undefined) continue;
      const found = holderOf(holder).ID;
      if (found !== id) throw new Error(`its lock has the ID ${found ?? "(none)"}, not ${id}`);
      await slot.remove();
      released = true;
    } catch (thrown) {
      problems.push(thrown);
    }
  }
  if (problems.length > 0 || !released) throw problems[0] ?? new Error("it is not locked");
}
