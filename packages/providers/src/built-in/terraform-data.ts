import { providerParts } from "@terrace/addrs";
import { messageOf } from "@terrace/diagnostics";
import { defineBlock, emptyValue, impliedType, type ResourceSchema } from "@terrace/schema";
import {
  hasType,
  identical,
  isMapping,
  type Path,
  parseJson,
  Type,
  unmarkDeep,
  Value,
  valueAt,
  valueFromJson,
} from "@terrace/values";
import { failure } from "../failure.ts";
import type { Provider } from "../provider.ts";

export function terraformDataSchema(): ResourceSchema {
  const identity = defineBlock({ id: { type: Type.string, required: true, description: "The object's id." } });
  return {
    version: 0,
    block: defineBlock({
      id: { type: Type.string, computed: true },
      input: { type: Type.dynamic, optional: true },
      output: { type: Type.dynamic, computed: true },
      triggers_replace: { type: Type.dynamic, optional: true },
    }),
    identity: { version: 0, type: impliedType(identity), block: identity },
  };
}

const attribute = (object: Value, name: string): Value =>
  (isMapping(object) ? object.entries.get(name) : undefined) ?? Value.null();

const withAttributes = (object: Value, changes: Record<string, Value>): Value =>
  Value.sortedObject(
    new Map<string, Value>()
      .set("id", changes.id ?? attribute(object, "id"))
      .set("input", attribute(object, "input"))
      .set("output", changes.output ?? attribute(object, "output"))
      .set("triggers_replace", changes.triggers_replace ?? attribute(object, "triggers_replace")),
  );

const UNKNOWN_ID = Value.unknown(Type.string, { notNull: true });

function adoptType(value: Value, type: Type | undefined): boolean {
  if (!type || !hasType(value, type)) return false;
  if (value.kind === "object" && type.kind === "object")
    for (const [name, child] of value.entries) adoptType(child, type.attributes.get(name));
  return true;
}

/** Gives a value's type. A block's instances come one after the other, and so share one instead of each having its own. */
function typeSharer(): (value: Value) => Type {
  let last: Type | undefined;
  return (value) => {
    if (!last || !adoptType(value, last)) last = value.type;
    return last;
  };
}

/** An object as it was read, with one copy of an output that repeats its input. */
function compacted(object: Value, typeOf: (value: Value) => Type): Value {
  const input = attribute(object, "input");
  if (!identical(input, attribute(object, "output")) || object.kind === "null") return object;
  typeOf(input);
  return withAttributes(object, { output: input });
}

function planChange(
  prior: Value,
  proposed: Value,
  typeOf: (value: Value) => Type,
): { value: Value; requiresReplace: Path[] } {
  if (proposed.kind === "null") return { value: proposed, requiresReplace: [] };
  const input = attribute(proposed, "input");
  const changes = (name: string): boolean => !identical(attribute(prior, name), attribute(proposed, name));
  if (prior.kind === "null" || changes("triggers_replace")) {
    const output = input.kind === "null" ? input : Value.unknown(typeOf(input));
    const requiresReplace = prior.kind === "null" ? [] : [["triggers_replace"]];
    return { value: withAttributes(proposed, { id: UNKNOWN_ID, output }), requiresReplace };
  }
  const value = changes("input") ? withAttributes(proposed, { output: Value.unknown(typeOf(input)) }) : proposed;
  return { value, requiresReplace: [] };
}

function applyChange(planned: Value): Value {
  if (planned.kind === "null") return planned;
  const [id, output] = [attribute(planned, "id"), attribute(planned, "output")];
  return withAttributes(planned, {
    id: id.kind === "unknown" ? Value.string(crypto.randomUUID()) : id,
    output: output.kind === "unknown" ? attribute(planned, "input") : output,
  });
}

/** A `null_resource`'s triggers become an object, the type of the braces that a configuration writes them in. */
function fromNullResource(empty: Value, json: string): Value {
  const source = valueFromJson(parseJson(json));
  return withAttributes(empty, { id: attribute(source, "id"), triggers_replace: attribute(source, "triggers") });
}

function readStored(read: () => Value): Awaited<ReturnType<Provider["upgradeState"]>> {
  try {
    return { value: read(), diagnostics: [] };
  } catch (thrown) {
    const detail = `The attributes in the state do not fit terraform_data: ${messageOf(thrown)}.`;
    return { value: Value.null(), ...failure("Invalid resource instance data in state", detail) };
  }
}

type Lifecycle = Pick<
  Provider,
  "upgradeState" | "upgradeIdentity" | "read" | "plan" | "apply" | "import" | "moveState"
>;

/** The calls for `terraform_data`, which stores a value and is replaced when its triggers change. */
export const terraformData = ({ block, identity }: ResourceSchema, typeOf = typeSharer()): Lifecycle => ({
  upgradeState: async (_type, { attributes }) =>
    readStored(() => compacted(valueFromJson(parseJson(attributes), impliedType(block)), typeOf)),
  async upgradeIdentity(_type, json) {
    const { value, diagnostics } = readStored(() => valueFromJson(parseJson(json), identity?.type));
    return { identity: value, diagnostics };
  },
  read: async (_type, prior) => ({ value: unmarkDeep(prior.value), diagnostics: [] }),
  async plan(_type, { prior, proposed }) {
    const { value, requiresReplace } = planChange(prior.value, unmarkDeep(proposed), typeOf);
    return { value, requiresReplace, legacy: false, diagnostics: [] };
  },
  apply: async (_type, { planned }) => ({
    value: applyChange(unmarkDeep(planned.value)),
    legacy: false,
    diagnostics: [],
  }),
  async import(type, target) {
    const id = "id" in target ? Value.string(target.id) : valueAt(unmarkDeep(target.identity), ["id"]);
    if (id?.kind !== "string") return { objects: [], ...failure("Invalid import identity", 'It needs an "id".') };
    return { objects: [{ type, value: withAttributes(emptyValue(block), { id }) }], diagnostics: [] };
  },
  async moveState(_type, source) {
    const { namespace, type } = providerParts(source.provider);
    if (namespace === "hashicorp" && type === "null" && source.type === "null_resource") {
      return readStored(() => fromNullResource(emptyValue(block), source.attributes));
    }
    const detail = `Only a null_resource of hashicorp/null can become a terraform_data, not a ${source.type} of ${source.provider}.`;
    return { value: Value.null(), ...failure("Unsupported move", detail) };
  },
});
