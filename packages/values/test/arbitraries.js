import fc from "fast-check";
import { Numbers, Type, Value } from "../src/index.ts";

const key = fc.oneof(fc.constantFrom("a", "b", "10", "9", "__proto__", "\uff5e", "😀"), fc.string({ maxLength: 40 }));

export const number = fc.oneof(
  fc.maxSafeInteger().map(Numbers.from),
  fc
    .tuple(fc.bigInt(), fc.integer({ min: -90, max: 30 }))
    .map(([digits, power]) => Numbers.parse(`${digits}e${power}`)),
);

export const { type } = fc.letrec((tie) => ({
  type: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(Type.string, Type.number, Type.bool),
    fc.tuple(fc.constantFrom("list", "set", "map"), tie("type")).map(([kind, element]) => Type[kind](element)),
    fc.array(tie("type"), { maxLength: 3 }).map(Type.tuple),
    fc.array(fc.tuple(key, tie("type")), { maxLength: 3 }).map((attributes) => Type.object(attributes)),
  ),
}));

function presentValue(of, unknowns) {
  const child = (part) => valueOfType(part, unknowns);
  if (of.kind === "string") return fc.string({ unit: "binary" }).map(Value.string);
  if (of.kind === "number") return number.map(Value.number);
  if (of.kind === "bool") return fc.boolean().map(Value.bool);
  if (of.kind === "tuple") return fc.tuple(...of.elements.map(child)).map(Value.tuple);
  if (of.kind === "object") {
    return fc
      .tuple(...[...of.attributes].map(([name, part]) => fc.tuple(fc.constant(name), child(part))))
      .map(Value.object);
  }
  const member = of.kind === "map" ? fc.tuple(key, child(of.element)) : child(of.element);
  return fc.array(member, { maxLength: 4 }).map((members) => Value[of.kind](of.element, members));
}

function valueOfType(of, unknowns) {
  const absent = fc.constantFrom(Value.null(of), unknowns ? Value.unknown(of) : Value.null(of));
  return fc.oneof({ weight: 6, arbitrary: presentValue(of, unknowns) }, absent);
}

export const knownValue = type.chain((of) => valueOfType(of, false));
export const value = type.chain((of) => valueOfType(of, true));
