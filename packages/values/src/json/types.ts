import { ValueError } from "../error.ts";
import { collectionType, Type } from "../type.ts";
import type { Json } from "./json.ts";

/** A type as states, plans and providers write it: `["list","string"]`. */
export function typeToJson(type: Type): Json {
  switch (type.kind) {
    case "list":
    case "set":
    case "map":
      return [type.kind, typeToJson(type.element)];
    case "tuple":
      return ["tuple", type.elements.map(typeToJson)];
    case "object": {
      const attributes = new Map<string, Json>();
      for (const [name, part] of type.attributes) attributes.set(name, typeToJson(part));
      const { optional } = type;
      return optional
        ? ["object", attributes, [...attributes.keys()].filter((name) => optional.has(name))]
        : ["object", attributes];
    }
    default:
      return type.kind;
  }
}

/** The reverse of `typeToJson`. Throws `ValueError`. */
export function typeFromJson(json: Json): Type {
  if (json === "string" || json === "number" || json === "bool" || json === "dynamic") return Type[json];
  const [kind, parts, optional = []] = Array.isArray(json) ? json : [];
  if (parts !== undefined && (kind === "list" || kind === "set" || kind === "map")) {
    return collectionType(kind, typeFromJson(parts));
  }
  if (kind === "tuple" && Array.isArray(parts)) return Type.tuple(parts.map(typeFromJson));
  if (
    kind === "object" &&
    parts instanceof Map &&
    Array.isArray(optional) &&
    optional.every((name) => typeof name === "string")
  ) {
    return Type.object(
      [...parts].map(([name, part]) => [name, typeFromJson(part)]),
      optional,
    );
  }
  throw new ValueError("this is not the JSON form of a type");
}
