import { canConvert, convert, describeType, mark, Type, Value, ValueError } from "@terrace/values";
import { anything } from "../arguments.ts";
import { defineOnValues } from "../definition.ts";
import { problem } from "../error.ts";

function conversion(type: Type) {
  const wanted = describeType(type);
  return defineOnValues({
    summary: `Converts a value to a ${wanted}.`,
    params: [anything("v", { allowNull: true, allowUnknown: true, allowMarked: true })],
    returns: type,
    run([value]) {
      const failure = () => `cannot convert this ${describeType(value.type)} to a ${wanted}`;
      if (value.kind === "unknown") {
        if (!canConvert(value.type, type)) throw problem(failure(), 0);
        return mark(Value.unknown(type), value.marks);
      }
      try {
        return convert(value, type);
      } catch (error) {
        if (!(error instanceof ValueError)) throw error;
        throw problem(`${failure()} (${error.message})`, 0, value.kind === "string" ? value.value : undefined);
      }
    },
  });
}

export const tobool = conversion(Type.bool);
export const tonumber = conversion(Type.number);
export const tostring = conversion(Type.string);
export const tolist = conversion(Type.list(Type.dynamic));
export const toset = conversion(Type.set(Type.dynamic));
export const tomap = conversion(Type.map(Type.dynamic));
