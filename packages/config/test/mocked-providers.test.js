import { expect, test } from "vitest";
import { isMockedThroughout, readTestFile } from "../src/internal.ts";
import { treeOf } from "./loading.js";

const MAIN = 'terraform {;required_providers {;cloud = { source = "example/sky" };};}';
const MOCK = 'mock_provider "cloud" {}\n';

test.each([
  [[MOCK, MOCK], true],
  [[MOCK, ""], false],
  [[`${MOCK}provider "cloud" {\n alias = "real"\n}\n`], false],
  [['mock_provider "sky" {}\n'], false],
])("whether the test files %j leave a provider unconfigured", async (texts, expected) => {
  const { tree } = await treeOf(MAIN);
  const files = texts.map((text) => readTestFile({ name: "a.tftest.hcl", text }, () => []).file);
  expect(isMockedThroughout("registry.terraform.io/example/sky", files, tree)).toBe(expected);
});
