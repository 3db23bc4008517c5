import type { ProviderConfig, Resource } from "@terrace/addrs";
import { impliedType, type ResourceSchema, type Schemas, sensitivePaths } from "@terrace/schema";
import { fromStoredPaths, type StoredObject } from "@terrace/state";
import { mapChildren, mark, markPaths, parseJson, SENSITIVE, type Value, valueFromJson } from "@terrace/values";

/** The schema of a resource's type, if its provider has that type. */
export const schemaOf = (
  schemas: Schemas,
  provider: ProviderConfig,
  { mode, type }: Resource,
): ResourceSchema | undefined => schemas.get(provider.provider)?.resource(mode, type);

/**
 * A stored object's attributes, marked. One that does not fit the schema, because the provider has yet to upgrade it,
 * is read without types. Nothing then tells where its secrets are, so all but its `id` is marked sensitive.
 */
export function storedValue(object: StoredObject, schema: ResourceSchema | undefined): Value {
  const json = object.attributes === "" ? new Map(object.flatAttributes) : parseJson(object.attributes);
  const stored = fromStoredPaths(object.sensitivePaths);
  if (schema && object.attributes !== "") {
    try {
      const value = valueFromJson(json, impliedType(schema.block));
      return markPaths(value, [...stored, ...sensitivePaths(schema.block, value)], SENSITIVE);
    } catch {
      // Read without types, below.
    }
  }
  const untyped = markPaths(valueFromJson(json), stored, SENSITIVE);
  return mapChildren(untyped, (child, name) => (name === "id" ? child : mark(child, SENSITIVE)));
}
