// Writes a tree as files. Blocks are parted by an empty line and each setting has one line, which shrinking relies on.
import { addressOf, placesIn } from "./tree.js";

/** A block's text. Lines that are false are left out. */
export const section = (header, lines) =>
  [`${header} {`, ...lines.filter(Boolean).map((line) => `  ${line}`), "}"].join("\n");

/** A provisioner that fails where `condition` holds. */
export const failingWhere = (condition, when) =>
  [
    'provisioner "local-exec" {',
    ...(when ? [`  when = ${when}`] : []),
    `  command = ${condition} ? "exit 1" : "exit 0"`,
    "}",
  ].join("\n  ");

const joined = (parts) => (parts.length === 1 ? parts[0] : `join(",", flatten([${parts.join(", ")}]))`);
const ownKey = ({ repetition }) => repetition && (repetition.by === "count" ? "count.index" : "each.key");
const interpolated = (expression) => (expression ? `\${${expression}}` : "");
const literalKey = ({ repetition }, { keyIndex }) => repetition?.keys[keyIndex % repetition.keys.length];

const sharesKeys = (user, used) =>
  user?.repetition?.by === used.repetition.by &&
  user.repetition.keys.every((key) => used.repetition.keys.includes(key));

/** What `user` writes to read `used`: a string or a list of them. Outputs have no `user`, and may read objects. */
function reading(reference, used, user) {
  const { form } = reference;
  const attribute = used.body ? "out" : reference.attribute;
  const whole = (address) => (user ? `values(${address})` : address);
  const [block, key] = [addressOf(used), literalKey(used, reference)];
  if (!used.repetition) {
    if (used.body && form === "undeclared") return `try(${block}.undeclared, "none")`;
    return used.body && !["literal", "sameKey"].includes(form) ? whole(block) : `${block}.${attribute}`;
  }
  if (form === "sameKey" && sharesKeys(user, used)) return `${block}[${ownKey(user)}].${attribute}`;
  if (form === "wholeInstance" && used.body && key !== undefined) return whole(addressOf(used, key));
  if (form !== "splat" && form !== "whole" && key !== undefined) return `${addressOf(used, key)}.${attribute}`;
  if (form === "whole" && used.body && !user) return block;
  if (form === "splat" && used.repetition.by === "count") return `${block}[*].${attribute}`;
  return `[for one in ${block} : one.${attribute}]`;
}

function repetitionLine({ repetition }) {
  if (!repetition) return undefined;
  const { by, keys } = repetition;
  return by === "count" ? `count = ${keys.length}` : `for_each = toset(${JSON.stringify(keys)})`;
}

function dependsOnLine(block, earlier) {
  const awaited = block.dependsOn.flatMap((reference) => {
    const used = earlier.find(({ id }) => id === reference.to);
    const isKeyed = ["literal", "wholeInstance"].includes(reference.form);
    return used ? [addressOf(used, isKeyed ? literalKey(used, reference) : undefined)] : [];
  });
  if (block.followsLeader && block.repetition?.keys.length > 1)
    awaited.push(addressOf(block, block.repetition.keys[0]));
  return awaited.length > 0 && `depends_on = [${awaited.join(", ")}]`;
}

function moduleText(module, isRoot) {
  const locals = [];
  const path = interpolated(!isRoot && "var.path");
  const read = (references, earlier, user) =>
    references.flatMap((reference) => {
      if (reference.to === "variable") return isRoot ? [] : ["var.in"];
      const used = earlier.find(({ id }) => id === reference.to);
      if (!used) return [];
      const expression = reading(reference, used, user);
      if (!reference.throughLocal || /each\.key|count\.index/.test(expression)) return [expression];
      locals.push(`l${locals.length} = ${expression}`);
      return [`local.l${locals.length - 1}`];
    });
  const declarations = module.blocks.map((block, index) => {
    const earlier = module.blocks.slice(0, index);
    const meta = [repetitionLine(block), dependsOnLine(block, earlier)];
    const input = [`"v${block.version}"`, ...read(block.inputs, earlier, block)];
    const key = interpolated(ownKey(block));
    if (block.body) {
      return section(`module "${block.name}"`, [
        `source = "./${block.body.folder}"`,
        ...meta,
        `path = "${path}${block.name}-${key}/"`,
        `in = ${joined(block.feedsBack && !block.repetition ? [...input, `${addressOf(block)}.fixed`] : input)}`,
      ]);
    }
    return section(`resource "terraform_data" "${block.name}"`, [
      ...meta,
      `input = ${joined(input)}`,
      `triggers_replace = ${joined([`"g${block.generation}"`, ...read(block.triggers, earlier, block)])}`,
      block.createFirst && "lifecycle { create_before_destroy = true }",
      block.failsToCreate !== undefined && failingWhere(`"at ${path}${key}" == "at ${block.failsToCreate}"`),
      block.failsToDelete !== undefined && failingWhere(`self.id == "${block.failsToDelete}"`, "destroy"),
    ]);
  });
  const outputs = isRoot
    ? module.outputs.flatMap((reference, index) =>
        read([reference], module.blocks).map((value) => `output "o${index}" { value = ${value} }`),
      )
    : [
        `output "out" { value = ${joined(['"o"', ...read(module.outputs, module.blocks, {})])} }`,
        'output "fixed" { value = "f" }',
      ];
  const variables = isRoot ? [] : ['variable "path" { default = "" }', 'variable "in" { default = "" }'];
  const all = [...variables, ...declarations, ...outputs, ...module.statements];
  return `${[...all, ...(locals.length > 0 ? [section("locals", locals)] : [])].join("\n\n")}\n`;
}

/** The tree's files, by name. */
export function filesOf(tree) {
  const files = { "main.tf": moduleText(tree, true) };
  for (const { block, calls } of placesIn(tree).filter(({ block }) => block.body))
    files[`${[...calls, block].map(({ body }) => body.folder).join("/")}/main.tf`] = moduleText(block.body, false);
  return files;
}
