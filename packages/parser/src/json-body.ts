import { type Diagnostic, error, placeOf, type Range, span } from "@terrace/diagnostics";
import type { BodyContent, ShapeIndex } from "./shape.ts";
import type { Attribute, Expression, JsonBody } from "./syntax.ts";

const COMMENT = "//";

const isNull = (node: Expression): boolean => node.kind === "literal" && node.value === null;
const openingOf = ({ file, start }: Range): Range => ({ file, start, end: start + 1 });

/** The properties of an object, or of all the objects in an array. */
function propertiesOf(node: Expression, meaning: string, diagnostics: Diagnostic[]): Attribute[] {
  const properties: Attribute[] = [];
  if (isNull(node) || node.kind === "invalid") return properties;
  for (const object of node.kind === "tuple" ? node.items : [node]) {
    if (object.kind !== "object") {
      diagnostics.push(error("Incorrect JSON value type", `An object with ${meaning} is needed here.`, object));
      continue;
    }
    for (const { key, value } of object.items) {
      const name = key.kind === "jsonString" ? key.value : "";
      properties.push({ file: key.file, start: key.start, end: value.end, name, nameRange: key, expression: value });
    }
  }
  return properties;
}

/** What a JSON body still holds, each property as if it were an argument. */
export const remainingProperties = (body: JsonBody, diagnostics: Diagnostic[]): Attribute[] =>
  propertiesOf(body.value, "arguments and blocks", diagnostics).filter(
    ({ name }) => name !== COMMENT && !body.taken?.has(name),
  );

export function addJsonAttribute(attribute: Attribute, content: BodyContent): void {
  const first = content.attributes.get(attribute.name);
  if (!first) content.attributes.set(attribute.name, attribute);
  else {
    const detail = `"${first.name}" is already set at ${placeOf(first)}.`;
    content.diagnostics.push(error("Duplicate argument", detail, attribute.nameRange));
  }
}

export function splitJson(body: JsonBody, shape: ShapeIndex, content: BodyContent): JsonBody {
  const taken = new Set(body.taken);
  for (const property of remainingProperties(body, content.diagnostics)) {
    const labelNames = shape.blocks.get(property.name);
    if (shape.attributes.has(property.name)) addJsonAttribute(property, content);
    else if (labelNames) addBlocks(property, labelNames, [], content);
    else continue;
    taken.add(property.name);
  }
  return { ...body, taken };
}

/** Each label is one more level of objects, and an array at any level repeats it. */
function addBlocks(type: Attribute, labelNames: readonly string[], labels: Attribute[], content: BodyContent): void {
  const node = (labels.at(-1) ?? type).expression;
  const { diagnostics } = content;
  const labelName = labelNames[labels.length];
  if (labelName !== undefined) {
    const meaning = `a property for each ${type.name} block's ${labelName}`;
    const reported = diagnostics.length;
    const properties = propertiesOf(node, meaning, diagnostics);
    if (properties.length === 0 && diagnostics.length === reported) {
      diagnostics.push(error("Missing block label", `This must be an object with ${meaning}.`, openingOf(node)));
    }
    for (const property of properties) addBlocks(type, labelNames, [...labels, property], content);
  } else if (node.kind === "object" || node.kind === "tuple") {
    for (const value of node.kind === "tuple" ? node.items : [node]) {
      content.blocks.push({
        ...span(value),
        type: type.name,
        typeRange: type.nameRange,
        labels: labels.map((label) => label.name),
        labelRanges: labels.map((label) => label.nameRange),
        header: openingOf(node),
        body: { kind: "json", ...span(value), value },
      });
    }
  } else if (!isNull(node)) {
    const detail = `The content of a ${type.name} block is an object, or an array of objects for several blocks.`;
    diagnostics.push(error("Incorrect JSON value type", detail, node));
  }
}
