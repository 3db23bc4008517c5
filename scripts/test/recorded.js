import { readdirSync, readFileSync } from "node:fs";

const FOLDER = new URL("../../conformance/expressions/", import.meta.url);

/** The text of every recorded expression, as seeds for property tests. */
export const recordedExpressions = () =>
  readdirSync(FOLDER)
    .filter((name) => name.endsWith(".jsonl"))
    .flatMap((name) => readFileSync(new URL(name, FOLDER), "utf8").trim().split("\n"))
    .map((line) => JSON.parse(line).expr);
