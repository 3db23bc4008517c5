import { isIdentifier } from "@terrace/parser";
import { isCollectionType, quoteString, type Type } from "@terrace/values";

const WIDTH = 72;

/** A name as the key of an object. */
export const keyText = (name: string): string => (isIdentifier(name) ? name : quoteString(name));

/** A type on one short line, without the parts of objects and tuples. */
export const briefType = (type: Type): string =>
  isCollectionType(type) ? `${type.kind}(${briefType(type.element)})` : type.kind === "dynamic" ? "any" : type.kind;

/** A type as a constraint is written. Objects more than `depth` deep are only named. */
export function typeText(type: Type, depth = 2, margin = ""): string {
  if (isCollectionType(type)) return `${type.kind}(${typeText(type.element, depth, margin)})`;
  if (depth === 0) return briefType(type);
  if (type.kind === "tuple")
    return `tuple([${type.elements.map((one) => typeText(one, depth - 1, margin)).join(", ")}])`;
  if (type.kind !== "object") return briefType(type);
  const lines = Array.from(type.attributes, ([name, part]) => {
    const text = typeText(part, depth - 1, `${margin}  `);
    return `${keyText(name)} = ${type.optional?.has(name) ? `optional(${text})` : text}`;
  });
  const oneLine = lines.length === 0 ? "object({})" : `object({ ${lines.join(", ")} })`;
  if (oneLine.length <= WIDTH && !oneLine.includes("\n")) return oneLine;
  return `object({\n${lines.map((line) => `${margin}  ${line}\n`).join("")}${margin}})`;
}
