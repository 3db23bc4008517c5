import fc from "fast-check";
import { expect, test } from "vitest";
import { RankedQueue } from "../src/internal.ts";

test("under any mix of adding and taking, the highest rank comes out first, and equals in their order", () => {
  const steps = fc.array(fc.option(fc.nat(20), { nil: "take", freq: 3 }), { size: "medium" });
  fc.assert(
    fc.property(steps, (ranks) => {
      const [queue, waiting] = [new RankedQueue(), []];
      for (const [index, rank] of [...ranks, ...ranks.map(() => "take")].entries()) {
        if (rank === "take") expect(queue.take()).toBe(waiting.shift()?.index);
        else {
          expect(queue.wouldLead(rank)).toBe(waiting.every((one) => one.rank < rank));
          queue.add(index, rank);
          waiting.push({ index, rank });
          waiting.sort((a, b) => b.rank - a.rank);
        }
        expect(queue.isEmpty).toBe(waiting.length === 0);
      }
    }),
  );
});

test("a line that never empties keeps its order", () => {
  const queue = new RankedQueue();
  queue.add(0, 1);
  const taken = Array.from({ length: 5000 }, (_, index) => queue.add(index + 1, 1) ?? queue.take());
  expect(taken).toEqual([...taken.keys()]);
});
