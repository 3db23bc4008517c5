import { formatLiteral } from "@terrace/values";
import { expect, test } from "vitest";
import { applied, summaries, thing } from "./project.js";

test("the console reads the state, and what is not in it is unknown", async () => {
  const project = await applied(thing("a"));
  const session = await project.write(`${thing("a")}${thing("b")}locals { loud = upper(fake_thing.a.id) }`).console();
  expect(formatLiteral((await session.evaluate("local.loud")).value)).toBe('"A#1"');
  expect((await session.evaluate("fake_thing.b.id")).value.kind).toBe("unknown");
  expect((await session.evaluate("type(1)")).isType).toBe(true);
  expect(summaries(await session.evaluate("try(local.lout, 1)"))).toEqual(["Reference to undeclared local value"]);
  expect(session.names()).toEqual(["local.loud", "fake_thing.a", "fake_thing.b"]);
});
