// What a body may hold: the language's own names, with those of a provider's schema or a module's variables.

import { formatResource } from "@terrace/addrs";
import { impliedLocalName, type Module, type ModuleTree, providerAddressOf } from "@terrace/config";
import { CONNECTION, type Grammar, grammars, modeOf, PROVISIONER_KINDS } from "@terrace/config/internal";
import type { Range } from "@terrace/diagnostics";
import type { Block } from "@terrace/parser";
import type { AttributeSchema, BlockSchema, ProviderSchema, Schemas } from "@terrace/schema";
import { Type } from "@terrace/values";
import type { FileKind } from "../model/files.ts";
import { explain } from "./glossary.ts";

/** An argument. One of the language's own has no type to speak of. */
export interface Argument extends AttributeSchema {
  readonly isOfLanguage?: boolean;
  /** The variable that it sets. */
  readonly declaration?: Range;
}

/** A type of block. */
export interface BlockKind {
  readonly labels: readonly string[];
  readonly description?: string | undefined;
  readonly deprecated?: boolean | undefined;
  readonly required?: boolean;
  readonly isSingle?: boolean;
  readonly isOfLanguage?: boolean;
  contents(block: Pick<Block, "labels">): Contents;
}

export interface Contents {
  readonly arguments: ReadonlyMap<string, Argument>;
  readonly blocks: ReadonlyMap<string, BlockKind>;
}

/** Where names are looked up. */
export interface Setting {
  readonly tree: ModuleTree;
  readonly schemas: Schemas;
}

export const NOTHING: Contents = { arguments: new Map(), blocks: new Map() };

const SINGLE = ["lifecycle", "connection", "content", "config", "variables", "plan_options", "backend", "cloud"];

const joined = (...parts: Contents[]): Contents => ({
  arguments: new Map(parts.flatMap((part) => [...part.arguments])),
  blocks: new Map(parts.flatMap((part) => [...part.blocks])),
});

export const providerNamed = ({ tree, schemas }: Setting, name: string): ProviderSchema | undefined =>
  schemas.get(providerAddressOf(tree.module, name));

/** The schema of a resource block, which need not have loaded. */
export function resourceSchema(
  setting: Setting,
  blockType: string,
  [type = "", name = ""]: readonly string[],
): BlockSchema | undefined {
  const mode = modeOf(blockType);
  const loaded = setting.tree.module.resources.get(formatResource({ mode, type, name }));
  return providerNamed(setting, loaded?.provider.name ?? impliedLocalName(type))?.resource(mode, type)?.block;
}

function ofSchema(schema: BlockSchema | undefined): Contents {
  if (!schema) return NOTHING;
  const blocks = new Map<string, BlockKind>();
  for (const [type, { nesting, block, minItems, maxItems }] of schema.blocks) {
    blocks.set(type, {
      labels: nesting === "map" ? ["key"] : [],
      description: block.description,
      deprecated: block.deprecated,
      required: minItems > 0,
      isSingle: maxItems === 1 || nesting === "single" || nesting === "group",
      contents: () => ofSchema(block),
    });
  }
  if (blocks.size > 0) {
    const contents: BlockKind["contents"] = ({ labels: [type = ""] }) =>
      ofGrammar(DYNAMIC, "dynamic", () => ofSchema(schema.blocks.get(type)?.block));
    blocks.set("dynamic", { labels: ["type"], description: explain("", "dynamic"), isOfLanguage: true, contents });
  }
  return { arguments: new Map([...schema.attributes].filter(([, one]) => one.required || one.optional)), blocks };
}

const DYNAMIC: Grammar = {
  shape: { required: ["for_each"], attributes: ["iterator", "labels"], blocks: { content: [] } },
  inside: {},
  reserved: [],
};

export function ofVariables(module: Module | undefined): Contents {
  const variables = [...(module?.variables.values() ?? [])].map((variable): [string, Argument] => [
    variable.name,
    {
      type: variable.constraint.type,
      required: !variable.default,
      description: variable.description,
      sensitive: variable.sensitive || variable.ephemeral,
      deprecated: variable.deprecated !== undefined,
      deprecationMessage: variable.deprecated,
      declaration: variable.range,
    },
  ]);
  return { arguments: new Map(variables), blocks: new Map() };
}

/** What a block holds besides the language's own names. */
type More = (type: string, labels: readonly string[], outerLabels: readonly string[]) => Contents;

function ofGrammar(
  { shape, inside, reserved }: Grammar,
  holder: string,
  more: More,
  outerLabels: readonly string[] = [],
): Contents {
  const { required = [], attributes = [], blocks = {} } = shape;
  const argument = (name: string): [string, Argument] => [
    name,
    { type: Type.dynamic, required: required.includes(name), description: explain(holder, name), isOfLanguage: true },
  ];
  const kind = ([type, labels]: [string, readonly string[]]): [string, BlockKind] => [
    type,
    {
      labels,
      description: explain(holder, type),
      isSingle: SINGLE.includes(type),
      isOfLanguage: true,
      contents(block) {
        const own = inside[type] ? ofGrammar(inside[type], type, more, block.labels) : NOTHING;
        return joined(more(type, block.labels, outerLabels), own);
      },
    },
  ];
  return {
    arguments: new Map([...required, ...attributes].filter((name) => !reserved.includes(name)).map(argument)),
    blocks: new Map(
      Object.entries(blocks)
        .filter(([type]) => !reserved.includes(type))
        .map(kind),
    ),
  };
}

/** What the top level of a file may hold. */
export function contentsOfFile(kind: FileKind, setting: Setting): Contents {
  if (kind === "variables") return ofVariables(setting.tree.module);
  return ofGrammar(grammars()[kind], "", (type, labels, [outerType = "", outerName]) => {
    const [first = ""] = labels;
    switch (type) {
      case "resource":
      case "data":
      case "ephemeral":
        return ofSchema(resourceSchema(setting, type, labels));
      case "config": {
        const provider = setting.tree.module.actions?.get(`action.${outerType}.${outerName}`)?.provider.name;
        return ofSchema(
          providerNamed(setting, provider ?? impliedLocalName(outerType))
            ?.actions?.()
            .get(outerType),
        );
      }
      case "provider":
        return ofSchema(providerNamed(setting, first)?.provider);
      case "module":
        return ofVariables(setting.tree.children.get(first)?.module);
      case "variables":
        return ofVariables(setting.tree.module);
      case "provisioner":
        return ofSchema(PROVISIONER_KINDS.get(first)?.schema);
      case "connection":
        return ofSchema(CONNECTION);
      default:
        return NOTHING;
    }
  });
}
