import { beforeAll, describe, expect, test } from "vitest";
import { judge } from "./judge.js";
import { librariesOf } from "./libraries.js";
import { describe as onOnePage } from "./reproduction.js";
import { sequence } from "./sequence.js";
import { Terrace } from "./terrace.js";

describe.skipIf(!process.env.PROVIDER_MIRROR && process.env.CI !== "true")(
  "plans, order and state are the peers'",
  () => {
    let terrace;
    beforeAll(async () => {
      terrace = new Terrace(await librariesOf());
    });

    // Between them these have a blocked move, overlapping `removed` blocks, partial destroys and a deposed object.
    test.each([4, 210, 262, 409, 422])("in sequence %i", async (number) => {
      for (const { name, step, answer: theirs } of sequence(number)) {
        const ours = await terrace.answer(step);
        const differences = judge(step, ours, theirs).filter(({ tolerated }) => !tolerated);
        const page = onOnePage({ name, step, ours, theirs, differences });
        expect(
          differences.map(({ kind }) => kind),
          page,
        ).toEqual([]);
      }
    });
  },
);
