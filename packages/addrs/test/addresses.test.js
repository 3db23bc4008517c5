import { textOf } from "@terrace/diagnostics";
import { parseExpression } from "@terrace/parser";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  compareResourceInstances,
  formatKey,
  formatProviderConfig,
  formatResourceBlock,
  formatResourceInstance,
  formatTarget,
  impliedProvider,
  parseModuleInstance,
  parseProviderAddress,
  parseProviderConfig,
  parseReference,
  parseResourceInstance,
  parseTarget,
  targetContains,
  targetFromExpression,
  twinProvider,
} from "../src/index.ts";

const expression = (text) => parseExpression(text, "test.tf").expression;

describe("resource addresses", () => {
  const name = fc.stringMatching(/^[a-z]_[a-z0-9-]{0,3}$/);
  const text = fc.string({
    unit: fc.oneof(fc.constantFrom("$", "%", "{", '"', "\\", "\n"), fc.string({ unit: "binary", maxLength: 1 })),
  });
  const key = fc.oneof(
    fc.constant(undefined),
    fc.nat(),
    text.map((key) => key.normalize()),
  );
  const module = fc.array(fc.record({ name, key }), { maxLength: 3 });
  const instance = fc.record({ module, mode: fc.constantFrom("managed", "data", "ephemeral"), type: name, name, key });

  test("read back as they were written", () => {
    fc.assert(
      fc.property(instance, (address) => {
        expect(parseResourceInstance(formatResourceInstance(address))).toEqual(address);
      }),
    );
  });

  test("escape what would not print or would interpolate", () => {
    expect(formatKey('a"\n${b}\u001b é')).toBe('["a\\"\\n$${b}\\u001b é"]');
  });

  test("sort by depth, mode, name and then key as a number", () => {
    const sorted = ["data.z.z", "a.a", "a.a[2]", "a.a[10]", 'a.a["0"]', "a.b", "module.z.a.a", "module.a.module.a.a.a"];
    const shuffled = sorted.toReversed().map(parseResourceInstance);
    expect(shuffled.sort(compareResourceInstances).map(formatResourceInstance)).toEqual(sorted);
  });

  test("name a block without keys", () => {
    expect(formatResourceBlock(["a", "b"], { mode: "data", type: "t", name: "n" })).toBe("module.a.module.b.data.t.n");
  });

  test.each(["", "a", "a.b.c", "a.b[1.5]", "a.b[x]", "a.b[*]", "a.b[0][0]", "module", "data.a", "a[0].b", "1 + 1"])(
    "refuse %j",
    (text) => expect(() => parseTarget(text)).toThrow("Invalid address"),
  );

  test("tell modules from resources", () => {
    expect(parseModuleInstance('module.a["k"]')).toEqual([{ name: "a", key: "k" }]);
    expect(() => parseModuleInstance("module.a.b.c")).toThrow("Invalid address");
    expect(() => parseResourceInstance("module.a")).toThrow("names a module");
  });

  test("take computed keys from the caller", () => {
    expect(formatTarget(targetFromExpression(expression("module.m[each.key].a.b[0]"), textOf))).toBe(
      'module.m["each.key"].a.b[0]',
    );
  });
});

test.each([
  ["a.b", "a.b[1]", true],
  ["a.b[0]", "a.b[1]", false],
  ["a.b", "data.a.b", false],
  ["a.b", "module.m.a.b", false],
  ["module.m", "module.m[1].module.n.a.b", true],
  ["module.m[0]", "module.m[1].a.b", false],
  ["module.m.module.n", "module.m[1].module.n.a.b", false],
  ["module.m.a.b", "module.m[1].a.b", false],
])("the target %s covering %s is %s", (target, instance, expected) => {
  expect(targetContains(parseTarget(target), parseResourceInstance(instance))).toBe(expected);
});

describe("references", () => {
  test.each([
    ["var.a.b", "var.a", { kind: "variable", name: "a", used: 1 }],
    ["tofu.workspace", "tofu.workspace", { kind: "terraform", name: "workspace" }],
    ["module.m[0].out", "module.m", { kind: "module", name: "m", used: 1 }],
    ["self.id", "self", { kind: "self", used: 0 }],
    ["a.b[0].id", "a.b", { resource: { mode: "managed", type: "a", name: "b" }, used: 1 }],
    ["resource.var.b.id", "resource.var.b", { resource: { mode: "managed", type: "var", name: "b" }, used: 2 }],
    ["data.a.b[*].id", "data.a.b", { resource: { mode: "data", type: "a", name: "b" }, used: 2 }],
  ])("%s is about %s", (text, subject, expected) => {
    const reference = parseReference(expression(text));
    expect(reference).toMatchObject(expected);
    expect(textOf(reference.range)).toBe(subject);
  });

  test.each([
    ["var", "var"],
    ['var["a"]', '["a"]'],
    ["var[local.a]", "var"],
    ["thing", "thing"],
    ["thing[0].id", "[0]"],
    ["data.a", "data.a"],
    ["data.a[*].id", "data.a"],
  ])("%s is invalid at %s", (text, place) => {
    const problem = parseReference(expression(text));
    expect([problem.summary, textOf(problem.range)]).toEqual(["Invalid reference", place]);
  });
});

describe("providers", () => {
  test.each([
    ["AWS", "registry.terraform.io/hashicorp/aws"],
    ["DataDog/datadog", "registry.terraform.io/datadog/datadog"],
    ["Example.com:443/a/b", "example.com/a/b"],
    ["localhost:8443/a/b", "localhost:8443/a/b"],
  ])("%s is %s", (source, address) => expect(parseProviderAddress(source)).toBe(address));

  test.each(["", "a//b", "a/b/c/d", "a/b_c", "a/b--c", "../a/b", "a/..", "a/terraform-provider-b"])(
    "%j is refused",
    (source) => {
      expect(() => parseProviderAddress(source)).toThrow("Invalid provider");
    },
  );

  test("are implied by a local name, and have a twin on the other public registry", () => {
    expect(impliedProvider("terraform")).toBe("terraform.io/builtin/terraform");
    expect(twinProvider(impliedProvider("aws"))).toBe("registry.opentofu.org/hashicorp/aws");
    expect(twinProvider("example.com/a/b")).toBeUndefined();
  });

  test("configurations read back as a state holds them", () => {
    const text = 'module.a.provider["example.com/a/b"].east["k"]';
    expect(parseProviderConfig(text)).toEqual({ module: ["a"], provider: "example.com/a/b", alias: "east", key: "k" });
    expect(formatProviderConfig(parseProviderConfig(text))).toBe(text);
    expect(parseProviderConfig("provider.aws.x")).toMatchObject({
      provider: "registry.terraform.io/-/aws",
      alias: "x",
    });
    expect(() => parseProviderConfig('module.a[0].provider["a/b"]')).toThrow("Invalid address");
  });
});
