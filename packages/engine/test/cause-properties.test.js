import fc from "fast-check";
import { expect, test } from "vitest";
import { Project, succeeded } from "./project.js";

const NAMES = ["v0", "v1", "v2", "v3", "v4"];

/** Each gives its first operand's value, or a string made from it, and mentions the second too. */
const TRACEABLE = [
  (x, y) => `merge({ k = ${y}, l = ${y} }, { k = ${x} }).k`,
  (x, y) => `merge([{ k = ${x} }, { l = ${y} }]...)["k"]`,
  (x, y) => `lookup({ k = ${x}, l = ${y} }, "k", ${y})`,
  (x, y) => `lookup({ l = ${y} }, "k", ${x})`,
  (x, y) => `(true ? ${x} : ${y})`,
  (x, y) => `[for item in [${y}, ${x}] : item][1]`,
  (x, y) => `{ for k, item in { a = { id = ${x} }, b = { id = ${y} } } : "\${k}2" => item.id }.a2`,
  (x, y) => `([{ id = ${y} }, { id = ${x} }][*].id)[1]`,
  (x, y) => `element(concat([${y}], [${x}, ${y}]), 1)`,
  (x, y) => `values(tomap({ b = ${x}, a = ${y} }))[1]`,
  (x, y) => `flatten([[${y}], [[${x}]]])[1]`,
  (x, y) => `reverse(slice([${y}, ${y}, ${x}], 1, 3))[0]`,
  (x, y) => `zipmap(["a", "b"], [${x}, ${y}]).a`,
  (x, y) => `coalesce(null, ${x}, ${y})`,
];

/** With these, the plan may not tell which input changed. */
const OPAQUE = [
  (x, y) => `"\${${x}}-\${${y}}"`,
  (x, y) => `"\${${x}}\${${y}}"`,
  (x, y) => `md5(join("", [${x}, ${y}]))`,
  (x, y) => `join("-", [${x}, ${y}])`,
  (x, y) => `format("%s/%s", ${x}, ${y})`,
  (x, y) => `jsonencode({ a = ${x}, b = [${y}] })`,
  (x, y, z) => `(endswith(${z}, "new") ? ${x} : ${y})`,
  (x, y, z) => `[${x}, ${y}][length(${z}) % 2]`,
  (x, y, z) => `merge({ k = ${x} }, endswith(${z}, "new") ? {} : { k = ${y} }).k`,
  (x, y, z) => `merge({ k = ${x} }, endswith(${z}, "new") ? { k = ${y} } : {}).k`,
  (x, y, z) => `concat([for item in [${x}] : item if !endswith(${z}, "new")], [${y}])[0]`,
  (x, y, z) => `coalesce(endswith(${z}, "new") ? "" : ${x}, ${y})`,
  (x, y) => `sort([${x}, ${y}])[0]`,
  (x, y) => `tolist(toset([${x}, ${y}]))[0]`,
  (x, y) => `keys({ (${x}) = ${y} })[0]`,
];

const MODULE = `variable "in" {};resource "terraform_data" "inner" { triggers_replace = var.in.wanted }
  output "id" { value = terraform_data.inner.id };output "all" { value = var.in }`;

/** Each gives a block's text, and the expressions by which later blocks may read it. */
const BLOCKS = [
  (name, x) => [`locals { ${name} = ${x} }`, `local.${name}`],
  (name, x, y) => [
    `resource "terraform_data" "${name}" {;triggers_replace = { a = ${x}, b = "fixed" };}\nlocals { unused_${name} = ${y} }`,
    `terraform_data.${name}.id`,
    `terraform_data.${name}.triggers_replace.a`,
  ],
  (name, x) => [
    `resource "terraform_data" "${name}" { input = ${x} }`,
    `terraform_data.${name}.output`,
    `terraform_data.${name}.input`,
  ],
  (name, x, y) => [
    `resource "terraform_data" "${name}" {;for_each = { p = ${x}, q = ${y} };triggers_replace = each.value;}`,
    `terraform_data.${name}["p"].id`,
    `values(terraform_data.${name})[1].id`,
  ],
  (name, x) => [
    `resource "terraform_data" "${name}_on" { input = ${x} }\nresource "terraform_data" "${name}" {;lifecycle { replace_triggered_by = [terraform_data.${name}_on] };}`,
    `terraform_data.${name}.id`,
  ],
  (name, x, y) => [
    `module "${name}" {;source = "./m";in = { wanted = ${x}, other = ${y} };}`,
    `module.${name}.id`,
    `module.${name}.all.other`,
  ],
];

const shapeOf = (forms, depth) =>
  depth === 0
    ? fc.nat()
    : fc.oneof(fc.nat(), fc.tuple(fc.nat(forms.length - 1), ...[0, 1, 2].map(() => shapeOf(forms, depth - 1))));

function filesOf(blocks, forms) {
  const names = NAMES.map((name) => `var.${name}`);
  const written = (shape) =>
    Array.isArray(shape) ? forms[shape[0]](...shape.slice(1).map(written)) : names.at(-1 - (shape % names.length));
  const texts = blocks.map(([kind, x, y], index) => {
    const [text, ...readings] = BLOCKS[kind](`b${index}`, written(x), written(y));
    names.push(...readings);
    return text;
  });
  const last = `resource "terraform_data" "last" { triggers_replace = ${names.at(-1)} }`;
  return {
    "main.tf": [...NAMES.map((name) => `variable "${name}" {}`), ...texts, last].join("\n"),
    "m/main.tf": MODULE,
  };
}

function configurations(forms) {
  const blocks = fc.array(fc.tuple(fc.nat(BLOCKS.length - 1), shapeOf(forms, 2), shapeOf(forms, 2)), {
    minLength: 2,
    maxLength: 6,
  });
  return blocks.map((drawn) => filesOf(drawn, forms));
}

const RUNS = process.env.FUZZ_RUNS ? {} : { numRuns: 20 };

/** For each variable in turn: the causes that are named when it alone changes. */
function whenOneInputChanges(forms, check) {
  const property = fc.asyncProperty(configurations(forms), async (files) => {
    const project = new Project(files);
    const values = Object.fromEntries(NAMES.map((name) => [name, `${name}old`]));
    project.variables = values;
    await project.converge();
    for (const name of NAMES) {
      project.variables = { ...values, [name]: `${name}_new` };
      for (const { causes, changes } of await project.causes()) {
        check(
          causes.map(({ subject }) => subject),
          `var.${name}`,
          causes,
        );
        const { chains } = succeeded(await project.explain(changes.at(-1).address)).explanation;
        expect(chains.map(({ cause }) => cause?.subject)).toContain(`var.${name}`);
      }
    }
  });
  return fc.assert(property, RUNS);
}

test("through members, modules and other instances, the input that changed is the one cause named", () =>
  whenOneInputChanges(TRACEABLE, (subjects, changed, [{ certainty }]) =>
    expect([subjects, certainty]).toEqual([[changed], "certain"]),
  ));

test("through any expression, the input that changed is among the causes named", () =>
  whenOneInputChanges([...TRACEABLE, ...OPAQUE], (subjects, changed) => expect(subjects).toContain(changed)));

test("a literal that was edited is the one cause named", () =>
  fc.assert(
    fc.asyncProperty(configurations(TRACEABLE), async (files) => {
      const edited = (changed) => ({
        ...files,
        "main.tf": files["main.tf"]
          .replace(/variable "(v\d)" {}/g, (_, name) => `locals { ${name} = "${name === changed ? "new" : name}" }`)
          .replace(/var\.(v\d)/g, "local.$1"),
      });
      const project = await new Project(edited()).converge();
      for (const name of NAMES) {
        for (const { causes } of await project.write(edited(name)).causes())
          expect(causes.map(({ kind, subject }) => [kind, subject])).toEqual([["edit", `local.${name}`]]);
      }
    }),
    RUNS,
  ));
