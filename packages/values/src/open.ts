// An open object has attributes besides those that are listed, as a resource has when its schema is not at hand.
// They are all stood for by one unknown attribute, so whatever passes unknowns on already treats it rightly.
import { deepMarks, Mapping, type MappingValue, Unknown, type Value } from "./model.ts";
import { sortedMap } from "./text/unicode.ts";
import { Type, typesEqual } from "./type.ts";

/** Made of noncharacters, which no text is meant to hold. */
const OTHER_ATTRIBUTES = "\ufdd0\uffff";

/** An object with these attributes, and maybe any others, which are unknown. */
export const openObject = (entries: Iterable<readonly [string, Value]>): MappingValue =>
  new Mapping(
    "object",
    undefined,
    0,
    sortedMap([...entries, [OTHER_ATTRIBUTES, new Unknown(Type.dynamic, 0, undefined)]]),
  );

export const isOpenType = (type: Type): boolean => type.kind === "object" && type.attributes.has(OTHER_ATTRIBUTES);

/** Whether the value comes from `openObject`, so that neither its keys nor the absence of one can be relied on. */
export const isOpen = (value: Value): boolean =>
  value.kind === "object"
    ? value.entries.get(OTHER_ATTRIBUTES)?.kind === "unknown"
    : value.kind === "unknown" && isOpenType(value.type);

/** The open type that keeps the attributes on which all of these objects and maps agree. */
export function commonOpenType(types: readonly Type[]): Type {
  const [first] = types;
  const agreed = [...(first?.kind === "object" ? first.attributes : [])].filter(([name, own]) =>
    types.every((type) => {
      const other = type.kind === "object" ? type.attributes.get(name) : undefined;
      return other !== undefined && typesEqual(own, other);
    }),
  );
  return Type.object([...agreed, [OTHER_ATTRIBUTES, Type.dynamic]]);
}

/** An unknown of no type, with every mark that the value holds: what an open object is to a reader of all its keys. */
export const unknownInPlaceOf = (value: Value): Value => new Unknown(Type.dynamic, deepMarks(value), undefined);
