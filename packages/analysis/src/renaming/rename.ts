import { isDiagnosticError, placeOf } from "@terrace/diagnostics";
import { mentionsIn, renameEdits } from "@terrace/refactor";
import { kindOf } from "../model/files.ts";
import type { Roots } from "../model/roots.ts";
import type { Edit, Place, Renaming, Span } from "../results.ts";
import type { Cursor } from "../syntax/cursor.ts";
import { nameOf, type Target, targetsAt } from "./targets.ts";
import { ownFiles, type Use, usesOutside } from "./uses.ts";

/** Every place that names what the cursor is on, in its own module and from outside. */
export async function referencesAt(roots: Roots, cursor: Cursor, withDeclaration: boolean): Promise<Place[]> {
  const [target] = targetsAt(cursor);
  if (!target) return [];
  const own = mentionsIn({ files: ownFiles(roots, target.folder) }).filter(
    ({ symbol, role }) => symbol === target.symbol && (withDeclaration || role !== "declaration"),
  );
  const { uses } = await usesOutside(roots, target, cursor.snapshot.root.folder);
  const places = [...own.map(({ nameRange }) => ({ path: nameRange.file.name, ...nameRange })), ...uses];
  return places.map(({ path, start, end }) => ({ path, start, end }));
}

function targetAt(cursor: Cursor): Target | { refusal: string } {
  const [target] = targetsAt(cursor);
  if (!target)
    return { refusal: "Only a variable, a local, an output, a resource, a check or a module call can be renamed." };
  const { snapshot } = cursor;
  const isInstalled = snapshot.treesIn(target.folder).some((tree) => {
    let level = tree;
    while (level.parent && level.source?.kind === "local") level = level.parent;
    return level.parent !== undefined;
  });
  return isInstalled
    ? { refusal: `${target.symbol} belongs to an installed module, which init would write over.` }
    : target;
}

/** The name that a rename at the cursor would change. The cursor may be on a word before it, as on `var`. */
export function renameableAt(cursor: Cursor): Span | { refusal: string } {
  const target = targetAt(cursor);
  if ("refusal" in target) return target;
  const { file, offset, kind } = cursor;
  const name = nameOf(target);
  const mention =
    kind === "module" &&
    mentionsIn({ files: [file] }).find(({ range }) => range.start <= offset && offset <= range.end);
  const start = mention ? mention.nameRange.start : file.text.indexOf(name, offset - name.length);
  return { start, end: mention ? mention.nameRange.end : start + name.length };
}

/** Two values for one name in a variable file or a test would clash, or silently become one. */
function clashIn(roots: Roots, uses: readonly Use[], name: string): string | undefined {
  const setting = new RegExp(`(?:^|[{,])\\s*"?${name}"?\\s*[=:]|^variable\\s+"${name}"`, "m");
  const clashes = (path: string): boolean => kindOf(path) !== "module" && setting.test(roots.files.text(path) ?? "");
  return uses.find(({ path }) => clashes(path))?.path;
}

/**
 * Renames what the cursor is on, wherever the workspace names it. A resource or a module call gets a `moved` block. If any use
 * might be missed, nothing is renamed, since half a rename can change what a plan does.
 */
export async function renameAt(roots: Roots, cursor: Cursor, name: string): Promise<Renaming> {
  const target = targetAt(cursor);
  if ("refusal" in target) return target;
  let own: Edit[];
  try {
    const edits = renameEdits({ files: ownFiles(roots, target.folder) }, target.symbol, name, { moved: true });
    own = edits.map(({ file, start, end, text }) => ({ path: file.name, start, end, text }));
  } catch (thrown) {
    if (!isDiagnosticError(thrown)) throw thrown;
    const [{ detail = "", range = undefined, summary = "" } = {}] = thrown.diagnostics;
    return {
      refusal: summary === "Cannot edit the module" || !range ? detail : `${placeOf(range)} has a syntax error.`,
    };
  }
  if (own.length === 0) return { edits: [] };
  const text = nameOf({ ...target, symbol: name });
  const { uses, doubts } = await usesOutside(roots, target, cursor.snapshot.root.folder);
  if (doubts[0]) return { refusal: `${target.symbol} is not renamed: ${doubts[0]}` };
  const clash = target.symbol.startsWith("var.") && clashIn(roots, uses, text);
  if (clash) return { refusal: `${clash} already sets ${text}.` };
  // Earlier moves keep the old name, and the new block continues them.
  const outside = uses
    .filter(({ isHistory }) => !isHistory)
    .map(({ path, start, end }) => ({ path, start, end, text }));
  return { edits: [...own, ...outside] };
}
