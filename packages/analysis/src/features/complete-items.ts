// Completion of a body's arguments and blocks, and of a block's labels.
import { modeOf, PROVISIONER_KINDS } from "@terrace/config/internal";
import type { Completion } from "../results.ts";
import type { Argument, BlockKind } from "../syntax/contents.ts";
import type { Cursor } from "../syntax/cursor.ts";
import { briefType } from "../syntax/type-text.ts";

/** Required, then the provider's or module's own, then the language's, then deprecated. */
const rank = ({ required, isOfLanguage, deprecated }: Argument | BlockKind): number =>
  deprecated ? 3 : required ? 0 : isOfLanguage ? 2 : 1;

/** `isFollowed` says that the rest of the item is written already, so only its name is wanted. */
export function itemCompletions({ contents, written, attribute }: Cursor, isFollowed: boolean): Completion[] {
  const isTaken = (name: string): boolean => written.attributes.has(name) && name !== attribute?.name;
  const ofArgument = ([label, argument]: [string, Argument]): [number, Completion] => [
    rank(argument),
    {
      label,
      kind: "argument",
      detail: [argument.required ? "required" : "optional", argument.isOfLanguage ? [] : briefType(argument.type)]
        .flat()
        .join(", "),
      documentation: argument.description,
      deprecated: argument.deprecated,
      text: isFollowed ? label : `${label} = `,
    },
  ];
  const ofBlock = ([label, kind]: [string, BlockKind]): [number, Completion] => {
    const labels = kind.labels.map((name, index) => ` "\${${index + 1}:${name}}"`).join("");
    return [
      rank(kind),
      {
        label,
        kind: "block",
        detail: kind.required ? "required, block" : "block",
        documentation: kind.description,
        deprecated: kind.deprecated,
        text: label,
        snippet: isFollowed ? undefined : `${label}${labels} {\n\t\${0}\n}`,
      },
    ];
  };
  const hasRoom = ([type, { isSingle }]: [string, BlockKind]): boolean =>
    !isSingle || isFollowed || !written.blocks.some((block) => block.type === type);
  return [
    ...[...contents.arguments].filter(([name]) => !isTaken(name)).map(ofArgument),
    ...[...contents.blocks].filter(hasRoom).map(ofBlock),
  ]
    .sort(([a], [b]) => a - b)
    .map(([, completion]) => completion);
}

function firstLabels({ tree, schemas, contents }: Cursor, type: string): string[] {
  const { requiredProviders, resources } = tree.module;
  switch (type) {
    case "resource":
    case "data":
    case "ephemeral":
    case "mock_resource":
    case "mock_data":
      return [...schemas.values()].flatMap((schema) => schema.resourceTypes(modeOf(type.replace("mock_", ""))));
    case "action":
      return [...schemas.values()].flatMap((schema) => [...(schema.actions?.().keys() ?? [])]);
    case "provider":
    case "mock_provider":
      return [...requiredProviders.keys(), ...Array.from(resources.values(), ({ provider }) => provider.name)];
    case "provisioner":
      return [...PROVISIONER_KINDS.keys()];
    case "dynamic":
      return [...contents.blocks].filter(([, kind]) => !kind.isOfLanguage).map(([name]) => name);
    default:
      return [];
  }
}

/** The first label of a block is the only one that is not the writer's own to choose. */
export const labelCompletions = (cursor: Cursor, type: string, isQuoted: boolean): Completion[] =>
  [...new Set(firstLabels(cursor, type))]
    .sort()
    .map((label) => ({ label, kind: "type", text: isQuoted ? label : `"${label}"` }));
