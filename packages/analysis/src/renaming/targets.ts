// Which declaration a word means, in terms that hold from whichever root module it is seen.
import type { ModuleTree } from "@terrace/config";
import type { Range } from "@terrace/diagnostics";
import { type Mention, mentionsIn } from "@terrace/refactor";
import { folderOf } from "../model/paths.ts";
import { ofVariables } from "../syntax/contents.ts";
import { type Cursor, touches } from "../syntax/cursor.ts";
import { runsOf } from "../syntax/documents.ts";
import { isOnName, subjectAt } from "../syntax/subject.ts";

/** A symbol, such as `var.region`, of the module in a folder. */
export interface Target {
  readonly folder: string;
  readonly symbol: string;
}

export const isSame = (a: Target | undefined, b: Target): boolean => a?.folder === b.folder && a.symbol === b.symbol;

export const nameOf = ({ symbol }: Target): string => symbol.slice(symbol.lastIndexOf(".") + 1);

function declaredAt({ snapshot }: Cursor, declaration: Range | undefined): Target | undefined {
  if (!declaration) return undefined;
  const { file, start } = declaration;
  const isHere = ({ role, range, blocks, symbol }: Mention): boolean =>
    (role === "declaration" || role === "override") &&
    (symbol.startsWith("local.") ? range : blocks.at(-1)?.header)?.start === start;
  const symbol = mentionsIn({ files: [file] }).find(isHere)?.symbol;
  return symbol === undefined ? undefined : { folder: folderOf(snapshot.pathOf(file.name)), symbol };
}

/** The name of a variable that the cursor is on in a test file: a value, a declaration or a reference. */
function variableInTest(cursor: Cursor): string | undefined {
  const { header, blocks, attribute, expressions, offset } = cursor;
  if (header?.type === "variable") return header.labels[0];
  if (isOnName(cursor)) return blocks.at(-1)?.type === "variables" ? attribute?.name : undefined;
  const node = expressions.at(-1);
  const [step] = node?.kind === "reference" && node.name === "var" ? node.steps : [];
  return step?.kind === "attribute" && offset <= step.end ? step.name : undefined;
}

/** A run's own module comes first. Any other variable of a test file is that of each module that the file runs. */
function targetsInTest(cursor: Cursor, name: string): Target[] {
  const of = (tree: ModuleTree): Target | never[] =>
    declaredAt(cursor, ofVariables(tree.module).arguments.get(name)?.declaration) ?? [];
  const isInRun = cursor.blocks[0]?.type === "run";
  // The value that a run gives a variable is worked out from the file's variables, and not from its module's.
  const isPassedOn = cursor.blocks.at(-1)?.type === "variables" && !isOnName(cursor);
  const own = isInRun && !isPassedOn ? [cursor.tree].flatMap(of) : [];
  if (own.length > 0) return own;
  const run = runsOf(cursor).flatMap(({ tree }) => of(tree));
  return run.length > 0 ? run : [cursor.snapshot.tree].flatMap(of);
}

/** What the name at the cursor means. There may be several only for a variable that a test file gives to several modules. */
export function targetsAt(cursor: Cursor): Target[] {
  const { attribute, contents, kind, file, offset, snapshot } = cursor;
  const named = kind === "module" && mentionsIn({ files: [file] }).find(({ range }) => touches(range, offset));
  if (named) return [{ folder: folderOf(snapshot.pathOf(file.name)), symbol: named.symbol }];
  const variable = kind === "test" ? variableInTest(cursor) : undefined;
  if (variable !== undefined) return targetsInTest(cursor, variable);
  const argument = attribute && isOnName(cursor) ? contents.arguments.get(attribute.name) : undefined;
  return [declaredAt(cursor, (argument ?? subjectAt(cursor)?.member)?.declaration) ?? []].flat();
}
