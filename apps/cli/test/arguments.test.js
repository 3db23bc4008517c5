import { expect, test } from "vitest";
import { argumentsFromEnvironment } from "../src/arguments/environment.ts";
import { flag, parseArguments } from "../src/arguments/flags.ts";

const table = {
  lock: flag.switch("", true),
  json: flag.switch(""),
  var: flag.list("V", ""),
  out: flag.text("FILE", ""),
  parallelism: flag.count("", 10),
  "lock-timeout": flag.duration(""),
};

test("flags take one dash or two, and a value after an equals sign or a space", () => {
  const words = ["--lock=false", "-json", "a", "-var", "x=-1", "-var=y==", "-lock-timeout", "1m1.5s", "--", "-out"];
  expect(parseArguments(table, words)).toMatchObject({
    flags: { lock: false, json: true, var: ["x=-1", "y=="], out: undefined, parallelism: 10, "lock-timeout": 61_500 },
    operands: ["a", "-out"],
  });
});

test.each([
  ["-jsno", 'Did you mean "-json"?'],
  ["-constructor", "no flag -constructor"],
  ["-out", "needs a value"],
  ["-lock=maybe", "true or false"],
  ["-parallelism=-1", "a whole number"],
  ["-lock-timeout=5", "a duration"],
])("%s is refused", (word, words) => {
  expect(() => parseArguments(table, [word])).toThrow(words);
});

test("the environment's arguments are split as a shell would, without expansion", () => {
  const environment = { TF_CLI_ARGS: String.raw` -var 'a=b c' "d\"e"$f g\ h ''`, TF_CLI_ARGS_state_list: "-id=1" };
  expect(argumentsFromEnvironment("state list", environment)).toEqual(["-id=1", "-var", "a=b c", 'd"e$f', "g h", ""]);
  expect(() => argumentsFromEnvironment("plan", { TF_CLI_ARGS: "'open" })).toThrow("never closed");
});
