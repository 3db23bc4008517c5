import { textOf } from "@terrace/diagnostics";
import { nodesAt, parse } from "@terrace/parser";
import fc from "fast-check";
import { expect, test } from "vitest";
import { definitionOf, ModuleEditor, mentionsIn, referencesTo, renameEdits } from "../src/index.ts";

// In these texts, § is a name that the rename must change, and every `old` must stay.
const filled = (files, name) =>
  Object.fromEntries(Object.entries(files).map(([file, text]) => [file, text.replaceAll("§", name)]));
function check(files, prefix, name = "new") {
  const editor = new ModuleEditor(filled(files, "old")).rename(`${prefix}.old`, `${prefix}.${name}`);
  const marked = Object.fromEntries(Object.entries(files).filter(([, text]) => text.includes("§")));
  expect(editor.changedFiles).toEqual(filled(marked, name));
}

const DECLARATIONS = {
  var: 'variable "§" {\n  validation {\n    condition = var.§ != ""\n    error_message = "old ${var.§}"\n  }\n}',
  local: "locals {\n  § = 1 # old\n}",
  module: 'module § {\n  source = "./old"\n  old = 1\n}',
  t_a: 'resource t_a "§" {}',
  "data.t_a": 'check "old" {\n  data "t_a" "§" {}\n}',
  "ephemeral.t_a": 'ephemeral "t_a" "§" {}',
};
const usesOf = (prefix) => {
  const [root] = prefix.split(".");
  const [changes, stays] = [`${prefix}.§`, `${prefix}.old`];
  return [
    `a = ${changes}.old[${changes}]`,
    `b = "\${${changes}} ${stays} $\${${stays}} %{if ${changes}}x%{endif}"`,
    `c = <<-E\n  ${stays} \${${changes}}\n  E`,
    `d = [for ${root} in ${changes} : ${stays} if ${stays}]`,
    `e = "%{for ${root}, v in ${changes}}\${${stays}}%{endfor}\${${changes}}"`,
    `f = { (${changes}) = ${prefix}["§"], old = ${prefix}.older, k = x.y.${stays} }`,
    `g = (${prefix}\n  ./* ${stays} */ §)`,
    `dynamic "${root}" {\n for_each = ${changes}\n labels = [${stays}]\n content {\n n { x = ${stays} }\n}\n}`,
    `dynamic "${root}" {\n for_each = ${changes}\n iterator = it\n content { x = ${changes} }\n}`,
    `dynamic "d" {\n for_each = []\n iterator = ${root}\n content {\n dynamic "e" { for_each = ${stays} }\n}\n}`,
    `depends_on = [${changes}, "${changes}"]`,
    `lifecycle {\n ignore_changes = [${stays}]\n replace_triggered_by = [${changes}[count.index].id]\n}`,
    `provider = ${stays}[${changes}]`,
    `provisioner "local-exec" { command = ${changes} }`,
    `n { depends_on = ["${stays}"] }`,
    `# ${stays}`,
  ];
};
const inResource = (lines) => `resource "t_b" "old" {\n${lines.join("\n")}\n}\n`;

test.each(Object.keys(DECLARATIONS))("renames %s.old in every kind of place, and nothing else", (prefix) => {
  check(
    { "a.tf": DECLARATIONS[prefix], "b.tf": inResource(usesOf(prefix)), "c.tf": "output old { value = 1 }" },
    prefix,
  );
});

test("for any mix of places, names and line endings, only the mentions change", () => {
  const name = fc.stringMatching(/^[a-zé_][a-zé0-9_-]{0,8}x$/);
  const modules = fc
    .constantFrom(...Object.keys(DECLARATIONS))
    .chain((prefix) => fc.tuple(fc.constant(prefix), fc.shuffledSubarray(usesOf(prefix))));
  fc.assert(
    fc.property(modules, name, fc.boolean(), ([prefix, uses], name, isWindows) => {
      const text = `# 😀\n${inResource(uses)}${DECLARATIONS[prefix]}`;
      const files = { "a.tf": isWindows ? `\ufeff${text.replaceAll("\n", "\r\n")}` : text };
      check(files, prefix, name);
      const back = new ModuleEditor(filled(files, "old"))
        .rename(`${prefix}.old`, name)
        .rename(`${prefix}.${name}`, "old");
      expect(back.changedFiles).toEqual({});
    }),
  );
});

test("covers overrides, twins, files of variables and addresses", () => {
  check(
    {
      "a.tf": "variable § {}",
      "a.tofu": "variable § {}",
      "override.tf": "variable § {}",
      "env/a.tfvars": "§ = { old = 1 }",
      "b.tfvars.json": '{"§": "${var.old}"}',
      "README.md": "var.old",
    },
    "var",
  );
  check({ "a.tf": "output § { value = output.old }\nresource output old {}" }, "output");
  const addresses = [
    "module § { providers = { module.old = module.old } }",
    "import { to = module.§.module.old.t_a.old[module.§.k] }",
    "removed { from = module.§.t_a.gone }",
    'moved {\n from = module.§[0]\n to = module.§["a"]\n}',
  ];
  check({ "a.tf": addresses.join("\n") }, "module");
  check({ "a.tf": 'resource t_a § {}\nlocals { depends_on = ["t_a.old", resource.t_a.§, data.t_a.old] }' }, "t_a");
});

test("renames an action in its triggers", () => {
  const trigger = "lifecycle {\n action_trigger { actions = [action.t_a.§[0]] }\n}";
  check({ "a.tf": `action t_a § {}\n${inResource([trigger])}` }, "action.t_a");
});

test("renames in JSON", () => {
  const dynamic = { t_a: { for_each: "${t_a.§}", content: { x: "${t_a.old}" } } };
  const json = {
    "//": "${t_a.old}",
    variable: { v: { default: "${t_a.old}", validation: { condition: '${t_a["§"].id != ""}' } } },
    resource: {
      t_a: { "§": { "//": "${t_a.old}" } },
      t_b: {
        old: {
          x: { "${t_a.§.id}": ["\n${t_a.§.id} t_a.old"] },
          depends_on: ["t_a.§"],
          dynamic,
          nested: [{ dynamic }],
          lifecycle: { ignore_changes: ["t_a.old"], replace_triggered_by: ["t_a.§.id"] },
        },
      },
    },
    import: [{ to: "t_a.§", id: "t_a.old" }],
  };
  check({ "a.tf.json": JSON.stringify(json) }, "t_a");
  const escaped = new ModuleEditor({ "a.tf.json": '{"locals": {"\\u00e9": 1, "b": "${local.\\u00e9}"}}' });
  expect(escaped.rename("local.é", "e").changedFiles).toEqual({
    "a.tf.json": '{"locals": {"e": 1, "b": "${local.e}"}}',
  });
});

const moved = (from, to) => `moved {\n  from = ${from}\n  to   = ${to}\n}\n`;

test("a moved block continues the earlier ones, and turns round when the rename is undone", () => {
  const editor = new ModuleEditor({ "a.tf": "resource t a {} # c\n" }).rename("t.a", "b", { moved: true });
  expect(editor.changedFiles["a.tf"]).toBe(`resource t b {} # c\n\n${moved("t.a", "t.b")}`);
  const undone = new ModuleEditor(editor).rename("t.b", "a", { moved: true });
  expect(undone.changedFiles["a.tf"]).toBe(`resource t a {} # c\n\n${moved("t.b", "t.a")}`);
  editor.rename("t.b", "c", { moved: true });
  expect(editor.changedFiles["a.tf"]).toBe(`resource t c {} # c\n\n${moved("t.b", "t.c")}\n${moved("t.a", "t.b")}`);
  expect(() => editor.rename("t.c", "a", { moved: true })).toThrow("taken, by the moved block at a.tf:9");
});

test("only what has objects gets a moved block, which for JSON is in a file of its own", () => {
  const editor = new ModuleEditor({ "m/a.tf.json": '{"module": {"a": {}}, "data": {"t": {"a": {}}}}' });
  editor.rename("module.a", "b", { moved: true }).rename("data.t.a", "b", { moved: true });
  expect(editor.changedFiles["m/moved.tf"]).toBe(moved("module.a", "module.b"));
});

test.each([
  ["t.a", "t.b", {}, "taken, by the declaration at a.tf:2"],
  ["t.a", "t.c", { "b.tf": "removed { from = t.c }" }, "taken, by the removed block"],
  ["var.v", "w", { "a.tfvars": "w = 1" }, "taken, by the value"],
  ["t.aa", "t.c", {}, 'does not declare t.aa. Did you mean "t.a"?'],
  ["t.a", "u.a", {}, "must become t.NAME"],
  ["t.a", 't["x y"]', {}, "is not a name"],
  ["data.t.a", 'data.t["x y"]', {}, "must become data.t.NAME"],
  ["t.a", "1st", {}, "is not a name"],
  ["t.a[0]", "c", {}, "only a part"],
  ["a", "c", {}, "not an address"],
  ["var.v", "count", {}, "own meaning"],
  ["t.a", "c", { "b.tf": "locals { x = [t.a" }, "Unterminated tuple"],
  ["t.a", "c", { "a.tftest.hcl": "run r { expect_failures = [t.a] }" }, "a.tftest.hcl may use t.a"],
])("refuses %s to %s (%#)", (from, to, more, message) => {
  const editor = new ModuleEditor({ "a.tf": "resource t a {}\nresource t b {}\nvariable v {}\ndata t a {}", ...more });
  expect(() => editor.rename(from, to)).toThrow(message);
  expect(editor.changedFiles).toEqual({});
});

test("refuses a misspelt option, and files of two modules", () => {
  expect(() => renameEdits({ "a.tf": "resource t a {}" }, "t.a", "b", { move: true })).toThrow('"moved"');
  expect(() => new ModuleEditor({ "a.tf": "", "m/a.tf": "" })).toThrow("one folder");
});

test("finds definitions and references, also while a file is broken", () => {
  const text = "locals {\n  a = [for var in var.x.list : var.x]\n  b = f(var.x, local.\n}\n";
  const module = { "b.tf": text, "a_override.tf": "variable x {}", "v.tf": 'variable "x" {}' };
  expect(referencesTo(module, "var.x").map((range) => [range.start, textOf(range)])).toEqual([
    [27, "var.x"],
    [55, "var.x"],
  ]);
  const referenceAt = (offset) =>
    nodesAt(parse(text, "b.tf"), offset).findLast(({ node }) => node.kind === "reference").node;
  expect(textOf(definitionOf(module, referenceAt(28)))).toBe('variable "x"');
  expect([definitionOf(module, referenceAt(41)), definitionOf(module, "var.y")]).toEqual([undefined, undefined]);
  expect(textOf(definitionOf(module, "local.b[0]"))).toBe("b");
  expect(
    mentionsIn(module)
      .filter(({ symbol }) => symbol === "var.x")
      .map(({ role }) => role),
  ).toEqual(["override", "reference", "reference", "declaration"]);
});
