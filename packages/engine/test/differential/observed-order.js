import { setImmediate as nextTurn } from "node:timers/promises";

/**
 * Finds what waits for what in an apply, from outside. While one operation is held back and all else runs as far as it
 * can, those that have not begun are exactly the ones that wait for it. It is then let go, and the next to begin that
 * is not yet measured is held, so one apply measures a whole chain. The apply is repeated until all are measured.
 *
 * `apply(gate)` must await `gate(operation)` before each operation, and do no I/O. The result has, for each operation,
 * those that wait for it.
 */
export async function observeOrder(apply) {
  const all = new Set();
  const begunWhileHeld = new Map();
  do {
    const begun = new Set();
    let held;
    let isOver = false;
    const gate = (operation) => {
      if (begun.has(operation)) throw new Error(`"${operation}" began twice.`);
      begun.add(operation);
      all.add(operation);
      if (held || begunWhileHeld.has(operation)) return undefined;
      return new Promise((release) => {
        held = { operation, release };
      });
    };
    const applying = apply(gate).finally(() => {
      isOver = true;
    });
    const measured = begunWhileHeld.size;
    for (let idle = 0; !isOver; idle++) {
      await untilStill(begun);
      if (!held && idle > 100) throw new Error("The apply never ends.");
      if (!held) continue;
      const { operation, release } = held;
      begunWhileHeld.set(operation, new Set(begun));
      [held, idle] = [undefined, 0];
      release();
    }
    await applying;
    if (begunWhileHeld.size === measured && measured < all.size) throw new Error("Applies of one plan differ.");
  } while (begunWhileHeld.size < all.size);
  return Object.fromEntries(
    [...begunWhileHeld].map(([operation, begun]) => [operation, [...all].filter((other) => !begun.has(other))]),
  );
}

/** An engine may give way to the event loop between its steps, so one quiet turn is not enough. */
async function untilStill(begun) {
  for (let quiet = 0; quiet < 10; quiet++) {
    const { size } = begun;
    await nextTurn();
    if (begun.size > size) quiet = 0;
  }
}
