import { messageOf, type SourceFile } from "@terrace/diagnostics";
import { convertTogether } from "./document.ts";
import { type Converted, setOwn } from "./records.ts";

/**
 * Converts a folder's `.tf` files as one, and merges its `.tf.json` files into that, in the order of their names. Gives `{}` if
 * there are none. Only this function needs Node.
 */
export async function convertFiles(workingDirectory: string): Promise<Converted> {
  // Not imported, so that a bundler for a browser has nothing to resolve.
  const { readdirSync, readFileSync } = process.getBuiltinModule("node:fs");
  const { join } = process.getBuiltinModule("node:path");
  const entries = readdirSync(workingDirectory, { withFileTypes: true }).filter((entry) => !entry.isDirectory());
  const read = (extension: string): SourceFile[] =>
    entries
      .filter(({ name }) => name.endsWith(extension))
      .map(({ name }) => ({ name, text: readFileSync(join(workingDirectory, name), "utf8") }));
  const result = convertTogether(read(".tf"));
  for (const file of read(".tf.json")) mergeInto(result, jsonIn(file));
  return result;
}

function jsonIn({ name, text }: SourceFile): object {
  try {
    return JSON.parse(text.replace(/^\ufeff/, "")) ?? {};
  } catch (thrown) {
    throw new SyntaxError(`${name}: ${messageOf(thrown)}`);
  }
}

const isCollection = (data: unknown): data is object => typeof data === "object" && data !== null;

/** Lists are joined and objects merged, and an object that stays empty is left out. Anything else is replaced. */
function mergeInto(target: object, source: object): void {
  for (const [key, added] of Object.entries(source)) {
    const present: unknown = Object.hasOwn(target, key) ? (target as Converted)[key] : undefined;
    if (Array.isArray(added)) setOwn(target, key, Array.isArray(present) ? present.concat(added) : added);
    else if (isCollection(added)) {
      const merged = isCollection(present) ? present : {};
      mergeInto(merged, added);
      if (Object.keys(merged).length > 0) setOwn(target, key, merged);
      else Reflect.deleteProperty(target, key);
    } else setOwn(target, key, added);
  }
}
