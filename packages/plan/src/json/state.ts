import { LANGUAGE_VERSION } from "@terrace/addrs";
import type { Schemas } from "@terrace/schema";
import type { State, StoredObject } from "@terrace/state";
import { compareStrings, type JsonInput, RawJson, stringifyJson, typeToJson } from "@terrace/values";
import { jsonTexts } from "../json-texts.ts";
import { schemaOf, storedValue } from "../stored-value.ts";
import { checksToJson } from "./checks.ts";
import { ModuleListing } from "./modules.ts";
import { knownPart, sensitiveMask, unlessEmpty } from "./values.ts";

const FORMAT_VERSION = "1.0";

/** Undefined for a state with no objects and no outputs. */
export function stateDocument(state: State, schemas: Schemas, checks?: JsonInput): JsonInput | undefined {
  if (state.instances.size === 0 && state.outputs.size === 0) return undefined;
  const listing = new ModuleListing();
  for (const { address, provider, current, deposed } of state.instances.values()) {
    const schema = schemaOf(schemas, provider, address);
    const add = (object: StoredObject, deposedKey?: string): void => {
      const value = storedValue(object, schema);
      listing.add(address, provider, {
        schema_version: object.schemaVersion,
        values: knownPart(value),
        sensitive_values: sensitiveMask(value),
        depends_on: unlessEmpty(object.dependencies),
        tainted: object.tainted || undefined,
        deposed_key: deposedKey,
        identity_schema_version: object.identity ? (object.identitySchemaVersion ?? 0) : undefined,
        identity: object.identity ? new RawJson(object.identity) : undefined,
      });
    };
    if (current) add(current);
    for (const [key, object] of deposed) add(object, key);
  }
  const outputs = [...state.outputs]
    .sort(([a], [b]) => compareStrings(a, b))
    .map(
      ([name, { value, sensitive }]) =>
        [name, { sensitive, value: knownPart(value), type: typeToJson(value.type) }] as const,
    );
  return {
    format_version: FORMAT_VERSION,
    terraform_version: LANGUAGE_VERSION,
    values: { outputs: unlessEmpty(new Map(outputs)), root_module: listing.toJson() },
    checks,
  };
}

const wholeDocument = (state: State, schemas: Schemas): JsonInput =>
  stateDocument(state, schemas, checksToJson(state.checks)) ?? { format_version: FORMAT_VERSION };

/** The text of `stateToJson` in parts. */
export const stateJsonTexts = (state: State, schemas: Schemas): Iterable<string> =>
  jsonTexts(wholeDocument(state, schemas), stringifyJson);

/** A state as `terraform show -json` prints it, sensitive values included. */
export const stateToJson = (state: State, schemas: Schemas): string => stringifyJson(wholeDocument(state, schemas));
