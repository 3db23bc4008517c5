import type {
  AttributeSchema,
  BlockSchema,
  FunctionSchema,
  ParameterSchema,
  ProviderSchema,
  ResourceSchema,
  Schemas,
} from "@terrace/schema";
import { type JsonInput, stringifyJson, typeToJson } from "@terrace/values";

/** An object with sorted keys, or nothing for an empty one. As with false, zero and "", the format leaves that out. */
function objectOf<Item>(entries: Iterable<[string, Item]>, encode: (item: Item) => JsonInput): JsonInput | undefined {
  const sorted = [...entries].sort(([a], [b]) => (a < b ? -1 : 1));
  return sorted.length > 0 ? Object.fromEntries(sorted.map(([name, item]) => [name, encode(item)])) : undefined;
}

const documentation = ({ description, markdown, deprecated, deprecationMessage }: AttributeSchema | BlockSchema) => ({
  description: description || undefined,
  description_kind: markdown ? "markdown" : "plain",
  deprecated: deprecated || undefined,
  deprecation_message: deprecationMessage || undefined,
});

function attributeJson(attribute: AttributeSchema): JsonInput {
  const { type, nested } = attribute;
  return {
    type: nested ? undefined : typeToJson(type),
    nested_type: nested && { attributes: objectOf(nested.attributes, attributeJson), nesting_mode: nested.nesting },
    ...documentation(attribute),
    required: attribute.required || undefined,
    optional: attribute.optional || undefined,
    computed: attribute.computed || undefined,
    sensitive: attribute.sensitive || undefined,
    write_only: attribute.writeOnly || undefined,
  };
}

const blockJson = (block: BlockSchema): JsonInput => ({
  attributes: objectOf(block.attributes, attributeJson),
  block_types: objectOf(block.blocks, (nested) => ({
    nesting_mode: nested.nesting,
    block: blockJson(nested.block),
    min_items: nested.minItems || undefined,
    max_items: nested.maxItems || undefined,
  })),
  ...documentation(block),
});

const resourceJson = ({ version, block }: ResourceSchema): JsonInput => ({ version, block: blockJson(block) });

const identityJson = ({ version, block }: ResourceSchema): JsonInput => ({
  version,
  attributes: objectOf(block.attributes, ({ type, description, required, optional }) => ({
    type: typeToJson(type),
    description: description || undefined,
    required_for_import: required || undefined,
    optional_for_import: optional || undefined,
  })),
});

const parameterJson = ({ name, description, allowNull, type }: ParameterSchema): JsonInput => ({
  name: name || undefined,
  description: description || undefined,
  is_nullable: allowNull || undefined,
  type: typeToJson(type),
});

const functionJson = (signature: FunctionSchema): JsonInput => ({
  description: signature.description || undefined,
  summary: signature.summary || undefined,
  deprecation_message: signature.deprecation || undefined,
  return_type: typeToJson(signature.returns),
  parameters: signature.parameters.length > 0 ? signature.parameters.map(parameterJson) : undefined,
  variadic_parameter: signature.variadic && parameterJson(signature.variadic),
});

function providerJson(schema: ProviderSchema): JsonInput {
  const resources = (
    mode: "managed" | "data" | "ephemeral",
    part = (whole: ResourceSchema): ResourceSchema | undefined => whole,
  ) =>
    schema.resourceTypes(mode).flatMap((type): [string, ResourceSchema][] => {
      const whole = schema.resource(mode, type);
      const found = whole && part(whole);
      return found ? [[type, found]] : [];
    });
  return {
    provider: resourceJson({ version: 0, block: schema.provider }),
    resource_schemas: objectOf(resources("managed"), resourceJson),
    data_source_schemas: objectOf(resources("data"), resourceJson),
    ephemeral_resource_schemas: objectOf(resources("ephemeral"), resourceJson),
    list_resource_schemas: objectOf(schema.listResources?.() ?? [], (block) => resourceJson({ version: 0, block })),
    action_schemas: objectOf(schema.actions?.() ?? [], (block) => ({ block: blockJson(block) })),
    functions: objectOf(schema.functions, functionJson),
    resource_identity_schemas: objectOf(
      resources("managed", ({ identity }) => identity),
      identityJson,
    ),
  };
}

/** Schemas as one line of JSON, in the format of `providers schema -json`. Every type is decoded for it. */
export const schemasToJson = (schemas: Schemas): string =>
  stringifyJson({ format_version: "1.0", provider_schemas: objectOf(schemas, providerJson) });
