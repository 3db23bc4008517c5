// Completion inside an argument's value.
import { isIdentifier } from "@terrace/parser";
import type { Completion } from "../results.ts";
import { providerNamed, resourceSchema, type Setting } from "../syntax/contents.ts";
import { type Cursor, touches } from "../syntax/cursor.ts";
import { namesAt, shapeOfExpression } from "../syntax/names.ts";
import { follow, type Member, memberNamed, type Shape, shapeOfMember, shapeOfSchema } from "../syntax/shapes.ts";
import { expectedShape, keyOf } from "../syntax/subject.ts";
import { briefType } from "../syntax/type-text.ts";
import { evaluatedMembers } from "../values/values-at.ts";
import { functionsOf, signatureOf } from "./signatures.ts";

const TYPES = ["string", "number", "bool", "any"];
const TYPE_CONSTRUCTORS = ["list", "set", "map", "object", "tuple", "optional"];

/** The arguments of the language that take one of a few words. */
const WORDS = new Map(
  Object.entries({
    when: ["create", "destroy"],
    events: ["before_create", "after_create", "before_update", "after_update"],
    on_failure: ["fail", "continue"],
    command: ["plan", "apply"],
    override_during: ["plan", "apply"],
    mode: ["normal", "refresh-only"],
  }),
);

const keyword = (label: string): Completion => ({ label, kind: "keyword", text: label });

const called = (label: string) => ({ label, text: label, snippet: `${label}(\${0})` });

/** The first of each name. A key that is no name cannot follow a dot. */
function completionsOf(members: readonly Member[], suffix = ""): Completion[] {
  const unique = new Map<string, Member>();
  for (const member of members)
    if (isIdentifier(member.name) && !unique.has(member.name)) unique.set(member.name, member);
  return Array.from(unique.values(), ({ name, kind, type, description, deprecated }) => ({
    label: name,
    kind,
    detail: type && briefType(type),
    documentation: description,
    deprecated,
    text: name + suffix,
  }));
}

/** The keys that an object still lacks. Undefined unless the cursor is on a key. */
export function keyCompletions(cursor: Cursor, isFollowed: boolean): Completion[] | undefined {
  const [object, key] = cursor.expressions.slice(-2);
  if (object?.kind !== "object" || key?.kind !== "literal" || !object.items.some((item) => item.key === key))
    return undefined;
  const taken = new Set(object.items.filter((item) => item.key !== key).map((item) => keyOf(item.key)));
  const { members } = expectedShape(cursor, cursor.expressions.slice(0, -1));
  const settable = members.filter(({ name, computed, optional }) => !taken.has(name) && (optional || !computed));
  return completionsOf(settable, isFollowed ? "" : " = ");
}

/** The names of a place where the language reads a name, and evaluates nothing. */
function staticNames(cursor: Cursor): Shape | undefined {
  const { attribute, contents, blocks, tree } = cursor;
  if (!attribute || !contents.arguments.get(attribute.name)?.isOfLanguage) return undefined;
  const [block] = blocks;
  if (attribute.name === "ignore_changes" && block)
    return shapeOfSchema(resourceSchema(cursor, block.type, block.labels));
  if (attribute.name !== "provider" && attribute.name !== "providers") return undefined;
  const { providers, requiredProviders } = tree.module;
  const aliasesOf = (name: string): string[] => [
    ...[...providers.values()].flatMap((one) => (one.name === name && one.alias) || []),
    ...(requiredProviders.get(name)?.aliases ?? []),
  ];
  const names = [...requiredProviders.keys(), ...Array.from(providers.values(), ({ name }) => name)];
  const shapeOf = (name: string): Shape => ({
    members: aliasesOf(name).map((alias) => ({ name: alias, kind: "variable" })),
  });
  const describe = (name: string) => providerNamed(cursor, name)?.provider.description;
  return {
    members: names.map((name) => ({ name, kind: "module", description: describe(name), shape: () => shapeOf(name) })),
  };
}

export const functionCompletions = (setting: Setting): Completion[] =>
  functionsOf(setting).map((name) => {
    const signature = signatureOf(setting, name);
    return { ...called(name), kind: "function", detail: signature?.label, documentation: signature?.documentation };
  });

function firstWords(cursor: Cursor): Completion[] {
  const { attribute, contents, kind } = cursor;
  const own = attribute && contents.arguments.get(attribute.name)?.isOfLanguage ? attribute.name : "";
  if (own === "type")
    return [...TYPES.map(keyword), ...TYPE_CONSTRUCTORS.map((name) => ({ ...called(name), kind: "type" as const }))];
  const [words, names] = [WORDS.get(own), staticNames(cursor)];
  if (words) return words.map(keyword);
  if (names) return completionsOf(names.members);
  const literals = ["true", "false", "null"].map(keyword);
  if (kind === "variables" || own === "default") return literals;
  return [...completionsOf(namesAt(cursor).members), ...literals, ...functionCompletions(cursor)];
}

export async function expressionCompletions(cursor: Cursor): Promise<Completion[]> {
  const { offset } = cursor;
  const node = cursor.expressions.at(-1);
  if (node?.kind === "call" && touches(node.nameRange, offset))
    return firstWords(cursor).flatMap((item) =>
      item.kind === "function" || item.kind === "type" ? { ...item, snippet: undefined } : [],
    );
  if (node?.kind !== "reference" && node?.kind !== "traversal") return [];
  const index = node.steps.findIndex((step) => step.start < offset && offset <= step.end);
  if (index < 0) return node.kind === "reference" ? firstWords(cursor) : [];
  if (node.steps[index]?.kind !== "attribute") return [];
  const steps = node.steps.slice(0, index);
  const names = staticNames(cursor) ?? namesAt(cursor);
  const start =
    node.kind === "reference" ? shapeOfMember(memberNamed(names, node.name)) : shapeOfExpression(node.source, names);
  const { members } = follow(start, steps);
  return completionsOf(
    members.length > 0 ? members : await evaluatedMembers(cursor, { ...node, steps, end: node.steps[index].start }),
  );
}
