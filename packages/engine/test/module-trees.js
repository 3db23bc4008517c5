import fc from "fast-check";

// A tree is a list of blocks: resources, and calls that hold a list of their own. A reference is a number that picks
// one of the blocks before it, so every tree is acyclic, and stays so under any edit.

const picks = fc.array(fc.nat(11), { maxLength: 2 });
const repetition = fc.oneof(
  { weight: 2, arbitrary: fc.constant(null) },
  { weight: 1, arbitrary: fc.record({ count: fc.constantFrom(2, 1, 0) }) },
  { weight: 1, arbitrary: fc.record({ keys: fc.constantFrom(["x", "y"], ["y"], ["y", "z"], []) }) },
);
const rarely = fc.constantFrom(false, false, true);
const common = {
  repetition,
  inputs: picks,
  dependsOn: fc.array(fc.nat(11), { maxLength: 1 }),
  version: fc.constant(0),
};
const resource = fc.record({ ...common, triggers: picks, generation: fc.constant(0), createFirst: rarely });

function blocks(depth) {
  const call = () => fc.record({ ...common, blocks: blocks(depth - 1), twice: rarely, feedsBack: rarely });
  const block = depth === 0 ? resource : fc.oneof({ weight: 2, arbitrary: resource }, { weight: 1, arbitrary: call() });
  return fc
    .array(block, { minLength: depth === 2 ? 2 : 1, maxLength: 2 + depth })
    .map((list) => list.map((one, index) => ({ ...one, name: `b${index}` })));
}

const edit = fc.record({
  at: fc.nat(99),
  change: fc.oneof(
    fc.record({ kind: fc.constantFrom("replace", "update", "toggle-create-first", "remove", "move-first") }),
    fc.record({ kind: fc.constantFrom("replace", "move-first") }),
    fc.record({ kind: fc.constant("set"), fields: fc.record({ repetition }) }),
    fc.record({ kind: fc.constant("set"), fields: fc.record({ inputs: picks, triggers: picks }) }),
    fc.record({ kind: fc.constant("add"), block: resource }),
  ),
});

const placesIn = (list) => list.flatMap((block) => [{ list, block }, ...placesIn(block.blocks ?? [])]);

function edited(tree, edits) {
  const copy = JSON.parse(JSON.stringify(tree));
  for (const { at, change } of edits) {
    const places = placesIn(copy);
    const { list, block } = places[at % places.length] ?? { list: copy, block: {} };
    const index = list.indexOf(block);
    if (change.kind === "update") block.version++;
    if (change.kind === "replace") block[block.blocks ? "version" : "generation"]++;
    if (change.kind === "toggle-create-first") block.createFirst = !block.createFirst;
    if (change.kind === "set") Object.assign(block, change.fields);
    if (change.kind === "remove") list.splice(index, 1);
    // This reverses dependencies: what the block used may now use it.
    if (change.kind === "move-first") list.unshift(...list.splice(index, 1));
    if (change.kind === "add") {
      let number = 0;
      while (list.some(({ name }) => name === `b${number}`)) number++;
      list.splice(index + 1, 0, { ...change.block, name: `b${number}` });
    }
  }
  return copy;
}

/** A tree, and then the trees that rounds of edits make of it. Give each to `filesOf`. */
export const histories = (rounds = 2) =>
  fc
    .tuple(blocks(2), fc.array(fc.array(edit, { minLength: 1, maxLength: 4 }), { minLength: 1, maxLength: rounds }))
    .map(([first, later]) => {
      const trees = [first];
      for (const edits of later) trees.push(edited(trees.at(-1), edits));
      return trees;
    });

const interpolated = (expression) => `\${${expression}}`;
const joined = (parts) => `join(",", flatten([${parts.join(", ")}]))`;
const section = (header, lines) =>
  `${header} {\n${lines
    .filter(Boolean)
    .map((line) => `  ${line}\n`)
    .join("")}}\n`;

function repetitionLine({ repetition: given }) {
  if (!given) return "";
  return given.keys ? `for_each = toset(${JSON.stringify(given.keys)})` : `count = ${given.count}`;
}

function instanceName({ name, repetition: given }, suffix = "") {
  const key = given ? `-${interpolated(given.keys ? "each.key" : "count.index")}` : "";
  return `"${interpolated("var.path")}${name}${suffix}${key}"`;
}

function writeModule(list, directory, options, files) {
  const addressOf = (block) => (block.blocks ? `module.${block.name}` : `${options.type}.${block.name}`);
  const read = (block, pick) => {
    const address = addressOf(block);
    const attribute = block.blocks ? "out" : pick % 4 === 3 ? "output" : "id";
    if (block.repetition?.keys) return `[for one in ${address} : one.${attribute}]`;
    if (block.repetition) return `${address}[*].${attribute}`;
    return block.blocks && pick % 4 === 3 ? `try(${address}.undeclared, "none")` : `${address}.${attribute}`;
  };
  const declarations = list.flatMap((block, index) => {
    const chosen = (numbers) =>
      numbers.map((pick) => (pick % (index + 1) === index ? "var.in" : read(list[pick % (index + 1)], pick)));
    const awaited = index === 0 ? [] : block.dependsOn.map((pick) => addressOf(list[pick % index]));
    const meta = [repetitionLine(block), awaited.length > 0 && `depends_on = [${awaited.join(", ")}]`];
    const input = [`"v${block.version}"`, ...chosen(block.inputs)];
    if (!block.blocks) {
      return section(`resource "${options.type}" "${block.name}"`, [
        ...meta,
        options.type !== "terraform_data" && `name = ${instanceName(block)}`,
        `input = ${joined(input)}`,
        `triggers_replace = ${joined([`"g${block.generation}"`, ...chosen(block.triggers)])}`,
        block.createFirst && "lifecycle { create_before_destroy = true }",
      ]);
    }
    writeModule(block.blocks, `${directory}${block.name}/`, options, files);
    return (block.twice ? ["", "_again"] : [""]).map((suffix) =>
      section(`module "${block.name}${suffix}"`, [
        `source = "./${block.name}"`,
        ...meta,
        `path = format("%s/", ${instanceName(block, suffix)})`,
        `in = ${joined(block.feedsBack && !block.repetition ? [...input, `module.${block.name}${suffix}.path`] : input)}`,
      ]),
    );
  });
  const all = [
    section('variable "path"', ["type = string", 'default = ""']),
    section('variable "in"', ["type = string", 'default = ""']),
    ...declarations,
    section('output "path"', ["value = var.path"]),
    // Some blocks feed no output, so that waiting for an output differs from waiting for the module.
    section('output "out"', [
      `value = ${joined(list.filter((_, index) => index % 2 === 0).map((one) => read(one, 0)))}`,
    ]),
  ];
  files[`${directory}main.tf`] = options.arrange(all).join("\n");
}

/**
 * A tree as files by name. With the type `terraform_data` they run under Terraform too. Any other type also gets a
 * `name` that is unique to the instance. `arrange` may reorder each file's declarations.
 */
export function filesOf(tree, { type = "terraform_data", arrange = (declarations) => declarations } = {}) {
  const files = {};
  writeModule(tree, "", { type, arrange }, files);
  return files;
}
