// Once `module.a` is used as a value, its outputs are keys of an object, and can be read where no rename can follow.
import { type ModuleTree, modulesOf } from "@terrace/config";
import { staticKey } from "@terrace/parser";
import { mentionsIn } from "@terrace/refactor";
import { folderOf } from "../model/paths.ts";
import type { Snapshot } from "../model/snapshot.ts";
import { type Cursor, touches } from "../syntax/cursor.ts";
import type { Document } from "../syntax/documents.ts";
import { subjectAt } from "../syntax/subject.ts";
import { typeText } from "../syntax/type-text.ts";
import { nameOf, type Target } from "./targets.ts";

/** Whether a module reads a call of the target's module as a whole, after which any name may be one of its outputs. */
function takesWhole(tree: ModuleTree, snapshot: Snapshot, { folder }: Target): boolean {
  return mentionsIn(tree.module).some(({ symbol, role, reference, blocks }) => {
    const child = symbol.startsWith("module.") ? tree.children.get(symbol.slice("module.".length)) : undefined;
    if (role !== "reference" || !reference || !child || snapshot.pathOf(child.directory) !== folder) return false;
    const isWaitedFor = /\bdepends_on"?\s*[=:]\s*\[[^\]]*$/.test(
      reference.file.text.slice(blocks[0]?.start, reference.start),
    );
    return !isWaitedFor && !reference.steps.slice(1).some((step) => child.module.outputs.has(String(staticKey(step))));
  });
}

/** Whether the word is a key that is looked up in something of which nothing is known. */
export function isUntraced(cursor: Cursor, { folder }: Target): boolean {
  const [holder, node] = [cursor.expressions.at(-2), cursor.expressions.at(-1)];
  if (node?.kind === "literal" && holder?.kind === "call") return holder.name === "lookup" && holder.args[1] === node;
  const subject = subjectAt(cursor);
  const reference = node?.kind === "literal" ? holder : node;
  if (!subject || subject.member || subject.isElement) return false;
  // What is inside one of the module's own outputs is no output.
  if (subject.declaration && folderOf(cursor.snapshot.pathOf(subject.declaration.file.name)) === folder) return false;
  if (reference?.kind !== "reference") return true;
  const { resources } = cursor.tree.module;
  const isElsewhere =
    ["var", "data", "self"].includes(reference.name) ||
    [...resources.values()].some(({ type }) => type === reference.name);
  return !isElsewhere && reference.steps.some((step) => touches(step, cursor.offset));
}

/** Whether the document's module, or one that it calls, takes the target's module whole. */
export const isTakenWhole = ({ tree, snapshot }: Document, target: Target): boolean =>
  modulesOf(tree).some((one) => takesWhole(one, snapshot, target));

/** The files of called modules in which a variable has a key of the output's name, if they could be given the whole module. */
export function readersThroughVariables(document: Document, target: Target): string[] {
  const { tree, snapshot } = document;
  if (!isTakenWhole(document, target)) return [];
  const name = nameOf(target);
  const called = modulesOf(tree).filter((one) => one !== tree && snapshot.pathOf(one.directory) !== target.folder);
  const places = called.flatMap(({ module }) => [
    ...[...module.variables.values()].filter(({ constraint }) =>
      typeText(constraint.type, Infinity).includes(` ${name} = `),
    ),
    ...mentionsIn(module).filter(
      ({ symbol, reference }) =>
        symbol.startsWith("var.") && reference?.steps.slice(1).some((step) => staticKey(step) === name),
    ),
  ]);
  return places.map(({ range }) => snapshot.pathOf(range.file.name));
}
