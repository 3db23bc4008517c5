import fc from "fast-check";
import { expect, test } from "vitest";
import { observeOrder } from "./observed-order.js";

/** For each operation, the earlier ones that it waits for directly. */
const graphs = fc
  .array(fc.array(fc.nat(), { maxLength: 2 }), { maxLength: 8 })
  .map((picks) => picks.map((some, index) => (index === 0 ? [] : some.map((pick) => pick % index))));

test("the observed order is the one that the apply keeps", () =>
  fc.assert(
    fc.asyncProperty(graphs, async (needs) => {
      const apply = (gate) => {
        const done = [];
        for (const [index, earlier] of needs.entries())
          done.push(Promise.all(earlier.map((one) => done[one])).then(() => gate(String(index))));
        return Promise.all(done);
      };
      const waits = (later, earlier) => needs[later].some((one) => one === earlier || waits(one, earlier));
      const order = await observeOrder(apply);
      for (const earlier of needs.keys())
        expect(order[earlier].map(Number).sort()).toEqual([...needs.keys()].filter((later) => waits(later, earlier)));
    }),
  ));
