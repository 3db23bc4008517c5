// Functions between values and JSON, YAML or CSV.
import {
  isWhollyKnown,
  type Json,
  parseJson,
  Type,
  typesEqual,
  type UnknownValue,
  Value,
  valueFromJson,
} from "@terrace/values";
import { valueToJsonText } from "@terrace/values/internal";
import { anything, hasSequenceType, textOf, typeKind } from "../arguments.ts";
import { defineOnValues } from "../definition.ts";
import { problem } from "../error.ts";
import { parseCsv } from "../formats/csv.ts";
import { decodeYaml } from "../formats/yaml-decode.ts";
import { encodeYaml } from "../formats/yaml-encode.ts";

function jsonOpening(value: Value): string | undefined {
  if (value.kind === "unknown" && !value.refinement?.notNull) return undefined;
  const kind = typeKind(value);
  return kind === "string" ? '"' : kind === "map" || kind === "object" ? "{" : hasSequenceType(value) ? "[" : undefined;
}

export const jsonencode = defineOnValues({
  summary: "Writes a value as JSON.",
  params: [anything("val", { allowNull: true, allowUnknown: true })],
  returns: Type.string,
  neverNull: true,
  run: ([value]) =>
    isWhollyKnown(value)
      ? Value.string(valueToJsonText(value))
      : Value.unknown(Type.string, { prefix: jsonOpening(value) }),
});

/** The first character of JSON tells the type of a string, bool or number. */
function typeFromOpening({ refinement }: UnknownValue): Type {
  const first = refinement?.prefix?.trim().charAt(0) ?? "";
  if (first === "" || "{[n".includes(first)) return Type.dynamic;
  if (first === '"') return Type.string;
  if (first === "t" || first === "f") return Type.bool;
  if (/[-.\d]/.test(first)) return Type.number;
  throw problem("JSON cannot start with this character", 0, first);
}

function checkRepeatedKey(earlier: Json, later: Json): void {
  if (!typesEqual(valueFromJson(earlier).type, valueFromJson(later).type))
    throw problem("an object has one key twice, with values of different types", 0);
}

export const jsondecode = defineOnValues({
  summary: "Reads a value from JSON.",
  params: [{ name: "str", type: Type.string }],
  returns: ([text]) => (text.kind === "unknown" ? typeFromOpening(text) : Type.dynamic),
  run: ([text]) => valueFromJson(parseJson(textOf(text), checkRepeatedKey)),
});

export const yamlencode = defineOnValues({
  summary: "Writes a value as YAML.",
  params: [anything("value", { allowNull: true })],
  returns: Type.string,
  run: ([value]) => (isWhollyKnown(value) ? Value.string(encodeYaml(value)) : Value.unknown(Type.string)),
});

export const yamldecode = defineOnValues({
  summary: "Reads a value from one YAML document.",
  params: [{ name: "src", type: Type.string }],
  returns: Type.dynamic,
  run: ([text]) => decodeYaml(textOf(text)),
});

export const csvdecode = defineOnValues({
  summary: "Reads CSV as a list of objects, whose attributes the first line names.",
  params: [{ name: "str", type: Type.string }],
  returns: Type.dynamic,
  run([text]) {
    const [header, ...records] = parseCsv(textOf(text));
    if (!header) throw problem("the CSV has no header line", 0);
    const type = Type.object(header.map((name) => [name, Type.string]));
    if (type.attributes.size < header.length) throw problem("two columns have the same name", 0);
    return Value.list(
      type,
      records.map((record) =>
        Value.object(header.map((name, column) => [name, Value.string(record[column] as string)])),
      ),
    );
  },
});
