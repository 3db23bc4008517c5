import type { Range } from "@terrace/diagnostics";
import type { Cursor } from "../syntax/cursor.ts";
import { isOnName, subjectAt } from "../syntax/subject.ts";

/** A module has no place of its own, so it is the start of the file that people would open first. */
function moduleAt({ tree }: Cursor, call: string | undefined): Range | undefined {
  const files = tree.children.get(call ?? "")?.module.files ?? [];
  const file = files.find(({ name }) => /(^|\/)main\.\w+$/.test(name)) ?? files[0];
  return file && { file, start: 0, end: 0 };
}

function providerAt({ tree, expressions }: Cursor): Range | undefined {
  const node = expressions.at(-1);
  if (node?.kind !== "reference") return undefined;
  const [step] = node.steps;
  const { providers, requiredProviders } = tree.module;
  const key = step?.kind === "attribute" ? `${node.name}.${step.name}` : node.name;
  return (providers.get(key) ?? requiredProviders.get(node.name))?.range;
}

/** Where the name at the cursor is declared, also in another module. */
export function definitionAt(cursor: Cursor): Range | undefined {
  const { attribute, contents, blocks, header } = cursor;
  if (header?.type === "module") return moduleAt(cursor, header.labels[0]);
  const argument = attribute && contents.arguments.get(attribute.name);
  const own = argument?.isOfLanguage ? attribute?.name : undefined;
  if (own === "source" && blocks[0]?.type === "module") return moduleAt(cursor, blocks[0].labels[0]);
  if (isOnName(cursor)) return argument?.declaration;
  if (own === "provider" || own === "providers") return providerAt(cursor);
  return subjectAt(cursor)?.declaration;
}
