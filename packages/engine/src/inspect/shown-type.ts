import { isIdentifier, quote } from "@terrace/parser";
import { deepMarks, isMapping, isOpen, isSequence, type Type, Value } from "@terrace/values";

const objectOf = (attributes: [string, string][]): string =>
  `object({${attributes.map(([name, type]) => `${isIdentifier(name) ? name : quote(name)} = ${type}`).join(", ")}})`;

function written(type: Type, isSecret: boolean): string {
  if ("element" in type) return `${type.kind}(${written(type.element, isSecret)})`;
  if (type.kind !== "object" && type.kind !== "tuple") return type.kind === "dynamic" ? "any" : type.kind;
  if (isSecret || isOpen(Value.unknown(type))) return "any";
  if (type.kind === "tuple") return `tuple([${type.elements.map((element) => written(element, false)).join(", ")}])`;
  return objectOf(Array.from(type.attributes, ([name, inner]) => [name, written(inner, false)]));
}

/** A value's type, as a constraint is written. The keys and length of a secret are secret too, so its type may be `any`. */
export function shownType(value: Value): string {
  if (value.marks || isOpen(value) || !(isMapping(value) || isSequence(value)))
    return written(value.type, value.marks !== 0);
  if (value.kind === "object") return objectOf(Array.from(value.entries, ([name, part]) => [name, shownType(part)]));
  if (value.kind === "tuple") return `tuple([${value.items.map(shownType).join(", ")}])`;
  return written(value.type, deepMarks(value) !== 0);
}
