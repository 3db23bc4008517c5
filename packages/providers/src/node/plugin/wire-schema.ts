import type { ResourceMode } from "@terrace/addrs";
import {
  type AttributeSchema,
  type BlockSchema,
  type FunctionSchema,
  impliedType,
  type NestedAttributes,
  type NestedBlock,
  type Nesting,
  nestedType,
  type ParameterSchema,
  type ProviderSchema,
  type ResourceSchema,
} from "@terrace/schema";
import { parseJson, Type, typeFromJson } from "@terrace/values";
import type { Protocol } from "./handshake.ts";
import { Message } from "./message.ts";

const NESTINGS: readonly Nesting[] = ["single", "list", "set", "map", "group"];
const ATTRIBUTE_FIELDS = {
  5: { nested: undefined, writeOnly: 10, deprecationMessage: 11 },
  6: { nested: 10, writeOnly: 11, deprecationMessage: 12 },
} as const;

const readType = (json: string | undefined): Type =>
  json === '"string"' ? Type.string : typeFromJson(parseJson(json ?? '"dynamic"'));

function readNesting(message: Message): Nesting {
  const nesting = NESTINGS[(message.integer(3) ?? 0) - 1];
  if (!nesting) throw new Error("a nesting mode in its schema is not known");
  return nesting;
}

const byName = <Item>(messages: Message[], read: (message: Message) => Item): Map<string, Item> =>
  new Map(messages.map((message) => [message.text(1) ?? "", read(message)]));

function readAttribute(message: Message, protocol: Protocol): AttributeSchema {
  const fields = ATTRIBUTE_FIELDS[protocol];
  const object = fields.nested && message.message(fields.nested);
  const nested: NestedAttributes | undefined = object && {
    nesting: readNesting(object),
    attributes: byName(object.messages(1), (inner) => readAttribute(inner, protocol)),
  };
  return {
    type: nested ? nestedType(nested) : readType(message.text(2)),
    nested,
    description: message.text(3),
    required: message.flag(4),
    optional: message.flag(5),
    computed: message.flag(6),
    sensitive: message.flag(7),
    markdown: message.flag(8),
    deprecated: message.flag(9),
    writeOnly: message.flag(fields.writeOnly),
    deprecationMessage: message.text(fields.deprecationMessage),
  };
}

const readNestedBlock = (message: Message, protocol: Protocol): NestedBlock => ({
  block: readBlock(message.message(2), protocol),
  nesting: readNesting(message),
  minItems: message.integer(4) ?? 0,
  maxItems: message.integer(5) ?? 0,
});

const readBlock = (message: Message | undefined, protocol: Protocol): BlockSchema => ({
  attributes: byName(message?.messages(2) ?? [], (attribute) => readAttribute(attribute, protocol)),
  blocks: byName(message?.messages(3) ?? [], (nested) => readNestedBlock(nested, protocol)),
  description: message?.text(4),
  markdown: message?.flag(5),
  deprecated: message?.flag(6),
  deprecationMessage: message?.text(7),
});

function readIdentitySchema(message: Message): ResourceSchema["identity"] {
  const attributes = byName(message.messages(2), (attribute) => ({
    type: readType(attribute.text(2)),
    required: attribute.flag(3),
    optional: attribute.flag(4),
    description: attribute.text(5),
  }));
  const block: BlockSchema = { attributes, blocks: new Map() };
  return { version: message.integer(1) ?? 0, type: impliedType(block), block };
}

const readParameter = (message: Message): ParameterSchema => ({
  name: message.text(1) ?? "",
  type: readType(message.text(2)),
  allowNull: message.flag(3),
  allowUnknown: message.flag(4),
  description: message.text(5),
});

const readFunction = (message: Message): FunctionSchema => ({
  parameters: message.messages(1).map(readParameter),
  variadic: message.messages(2).map(readParameter).at(-1),
  returns: readType(message.message(3)?.text(1)),
  summary: message.text(4),
  description: message.text(5),
  deprecation: message.text(7),
});

/** A provider's schema, whether each of its processes must be asked for it first, and whether it drafts configurations. */
export type PluginSchema = ProviderSchema & { readonly mustBeFetched: boolean; readonly generatesConfig: boolean };

const RESOURCE_FIELDS = { managed: 2, data: 3, ephemeral: 8 };

/** Reads the replies to the two schema calls. A resource type is decoded when it is first asked for. */
export function readSchema(protocol: Protocol, reply: Message, identityReply: Message): PluginSchema {
  const decoded: Record<ResourceMode, Map<string, ResourceSchema>> = {
    managed: new Map(),
    data: new Map(),
    ephemeral: new Map(),
  };
  const [meta, capabilities] = [reply.message(5)?.message(2), reply.message(6)];
  const blocksOnDemand = (field: number, blockIn: (entry: Message) => Message | undefined) => {
    let blocks: Map<string, BlockSchema> | undefined;
    const decode = ([name, bytes]: [string, Uint8Array]) =>
      [name, readBlock(blockIn(new Message(bytes)), protocol)] as const;
    return () => (blocks ??= new Map(Array.from(reply.map(field), decode)));
  };
  return {
    provider: readBlock(reply.message(1)?.message(2), protocol),
    providerMeta: meta && readBlock(meta, protocol),
    functions: new Map(Array.from(reply.map(7), ([name, bytes]) => [name, readFunction(new Message(bytes))])),
    plansDestroy: !!capabilities?.flag(1),
    mustBeFetched: !capabilities?.flag(2),
    movesState: !!capabilities?.flag(3),
    generatesConfig: !!capabilities?.flag(4),
    actions: blocksOnDemand(11, (entry) => entry.message(1)?.message(2)),
    listResources: blocksOnDemand(9, (entry) => entry.message(2)),
    resourceTypes: (mode) => [...reply.map(RESOURCE_FIELDS[mode]).keys()].sort(),
    resource(mode, type) {
      const known = decoded[mode].get(type);
      const bytes = known ? undefined : reply.entry(RESOURCE_FIELDS[mode], type);
      if (!bytes) return known;
      const [message, identity] = [new Message(bytes), mode === "managed" ? identityReply.entry(1, type) : undefined];
      const schema = {
        version: message.integer(1) ?? 0,
        block: readBlock(message.message(2), protocol),
        identity: identity && readIdentitySchema(new Message(identity)),
      };
      decoded[mode].set(type, schema);
      return schema;
    },
  };
}
