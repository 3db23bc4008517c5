import { type Diagnostic, didYouMean, error, type Range, span } from "@terrace/diagnostics";
import { addJsonAttribute, remainingProperties, splitJson } from "./json-body.ts";
import { type BodyContent, type BodyShape, emptyContent, indexOf, type ShapeIndex } from "./shape.ts";
import type { Attribute, Block, Body, NativeBody } from "./syntax.ts";
import { trimmed } from "./trimmed.ts";

/**
 * Reads what the shape names. Anything else in the body is an error among the diagnostics, as is a missing required
 * argument or a wrong number of labels. Such a block is left out. It never throws.
 */
export function readBody(body: Body, shape: BodyShape): BodyContent {
  const content = splitBody(body, shape);
  reportLeftovers(content.rest, indexOf(shape), content);
  return content;
}

/** As `readBody`, but what the shape does not name is no error, and is given as `rest`. */
export function splitBody(body: Body, shape: BodyShape): BodyContent & { readonly rest: Body } {
  const content = emptyContent();
  const rest = split(body, indexOf(shape), content);
  for (const name of shape.required ?? []) {
    if (content.attributes.has(name)) continue;
    content.diagnostics.push(
      error("Missing required argument", `The argument "${name}" must be set.`, missingItemRange(body)),
    );
  }
  return { attributes: content.attributes, blocks: content.blocks, diagnostics: content.diagnostics, rest };
}

/** Reads a body that holds arguments of any names. Each block in it is an error, and is left out. */
export function readAttributes(body: Body): BodyContent {
  const content = readAnyBody(body, {});
  for (const block of content.blocks.splice(0)) {
    const detail = `Only arguments can be set here. For an object, write: ${block.type} = { … }.`;
    content.diagnostics.push(error(`Unexpected "${block.type}" block`, detail, block.typeRange));
  }
  return content;
}

/** Reads all that a body holds. JSON doesn't tell blocks from arguments, so only `jsonBlocks` are blocks there. */
export function readAnyBody(body: Body, jsonBlocks: NonNullable<BodyShape["blocks"]>): BodyContent {
  const content = emptyContent();
  if (body.kind === "overlay")
    overlay(readAnyBody(body.base, jsonBlocks), readAnyBody(body.override, jsonBlocks), content);
  else if (body.kind === "json") {
    const rest = splitJson(body, indexOf({ blocks: jsonBlocks }), content);
    for (const property of remainingProperties(rest, [])) addJsonAttribute(property, content);
  } else {
    for (const attribute of soundAttributes(body)) content.attributes.set(attribute.name, attribute);
    for (const block of body.blocks) content.blocks.push(block);
  }
  return content;
}

/** A body in which the override's arguments replace the base's, and its blocks all of the base's of the same type. */
export const overlayBodies = (base: Body, override: Body): Body => ({ kind: "overlay", ...span(base), base, override });

/** Where to report that a body lacks something: its opening brace, or in JSON its closing one. */
export function missingItemRange(body: Body): Range {
  if (body.kind === "overlay") return missingItemRange(body.base);
  const start = body.kind === "json" ? Math.max(body.start, body.end - 1) : body.start;
  return { file: body.file, start, end: Math.min(start + 1, body.end) };
}

function split(body: Body, shape: ShapeIndex, content: BodyContent): Body {
  if (body.kind === "native") return splitNative(body, shape, content);
  if (body.kind === "json") return splitJson(body, shape, content);
  const [base, override] = [emptyContent(), emptyContent()];
  const rest = overlayBodies(split(body.base, shape, base), split(body.override, shape, override));
  overlay(base, override, content);
  return rest;
}

/** What was salvaged of a broken value is a guess, so it is kept from whoever reads a body for its meaning. */
function soundAttributes({ attributes }: NativeBody): readonly Attribute[] {
  if (!attributes.some(({ broken }) => broken)) return attributes;
  return attributes.flatMap((attribute): Attribute | [] => {
    const { broken, expression } = attribute;
    if (broken === "nameOnly") return [];
    return broken ? { ...attribute, expression: { kind: "invalid", ...span(expression, attribute) } } : attribute;
  });
}

function splitNative(body: NativeBody, shape: ShapeIndex, content: BodyContent): NativeBody {
  const sound = soundAttributes(body);
  const blocks: Block[] = [];
  let taken = 0;
  for (const attribute of sound) {
    if (!shape.attributes.has(attribute.name)) continue;
    content.attributes.set(attribute.name, attribute);
    taken++;
  }
  for (const block of body.blocks) {
    const labelNames = shape.blocks.get(block.type);
    if (!labelNames) blocks.push(block);
    else if (labelNames.length === block.labels.length) content.blocks.push(block);
    else content.diagnostics.push(wrongLabels(block, labelNames));
  }
  const attributes = taken === 0 ? sound : trimmed(sound.filter(({ name }) => !shape.attributes.has(name)));
  if (attributes === body.attributes && blocks.length === body.blocks.length) return body;
  return { kind: "native", file: body.file, start: body.start, end: body.end, attributes, blocks };
}

const generatedType = (block: Block): string => (block.type === "dynamic" && block.labels[0]) || block.type;

function overlay(base: BodyContent, override: BodyContent, content: BodyContent): void {
  const replaced = new Set(override.blocks.map(generatedType));
  for (const part of [base, override]) {
    for (const [name, attribute] of part.attributes) content.attributes.set(name, attribute);
    for (const block of part.blocks)
      if (part === override || !replaced.has(generatedType(block))) content.blocks.push(block);
    for (const diagnostic of part.diagnostics) content.diagnostics.push(diagnostic);
  }
}

function wrongLabels(block: Block, names: readonly string[]): Diagnostic {
  const labels = names.map((name) => `"${name.toUpperCase()}" `).join("");
  const detail = `This block is written: ${block.type} ${labels}{ … }.`;
  const extra = block.labelRanges[names.length];
  if (extra) return error(`Extraneous label for ${block.type}`, detail, extra);
  return error(`Missing ${names[block.labels.length]} for ${block.type}`, detail, missingItemRange(block.body));
}

function reportLeftovers(rest: Body, shape: ShapeIndex, content: BodyContent): void {
  const { diagnostics } = content;
  if (rest.kind === "overlay") {
    reportLeftovers(rest.base, shape, content);
    reportLeftovers(rest.override, shape, content);
  } else if (rest.kind === "json") {
    for (const { name, nameRange } of remainingProperties(rest, [])) {
      const advice = didYouMean(name, [...shape.attributes, ...shape.blocks.keys()]);
      const detail = `There is no argument or block type ${JSON.stringify(name)} here.${advice}`;
      diagnostics.push(error("Extraneous JSON object property", detail, nameRange));
    }
  } else {
    for (const { name, nameRange } of rest.attributes) {
      const advice = shape.blocks.has(name)
        ? ` It is a block: write ${name} { … } without "=".`
        : didYouMean(name, shape.attributes);
      diagnostics.push(error("Unsupported argument", `There is no argument "${name}" here.${advice}`, nameRange));
    }
    for (const { type, typeRange } of rest.blocks) {
      const advice = shape.attributes.has(type)
        ? ` It is an argument: write ${type} = ….`
        : didYouMean(type, shape.blocks.keys());
      diagnostics.push(error("Unsupported block type", `There is no block type "${type}" here.${advice}`, typeRange));
    }
  }
}
