import { MODULE_CALL_NAMES, parseOnce } from "@terrace/config/internal";
import { didYouMean, placeOf, type Range, type SourceFile, span } from "@terrace/diagnostics";
import { refuseUnknownOptions } from "@terrace/diagnostics/internal";
import { type Block, isIdentifier } from "@terrace/parser";
import { beside, lineEndingOf } from "@terrace/parser/internal";
import { appended, filesOf, folderOf, isJson, type ModuleFiles, refusal, refuseSyntaxErrors } from "./files.ts";
import { type Mention, mentionsOf } from "./mentions.ts";
import { isStored, nameOf, readSymbol } from "./symbols.ts";

/** Text to put in place of a range. If its `file` is not one of the module's, that is to be made. */
export interface TextEdit extends Range {
  readonly text: string;
}

/** What a rename does besides changing names. */
export interface RenameOptions {
  /**
   * Adds a `moved` block after a resource or a module call. Without one, the next plan destroys its objects. Other symbols
   * have no objects, and get none.
   */
  readonly moved?: boolean | undefined;
}

/** The mentions that declare a symbol, overrides last. Throws if there are none. */
export function declarationsOf(mentions: readonly Mention[], symbol: string): [Mention, ...Mention[]] {
  const declared = mentions.filter(({ role }) => role === "declaration");
  const [first, ...twins] = declared.filter((mention) => mention.symbol === symbol);
  if (first) return [first, ...twins, ...mentions.filter((one) => one.symbol === symbol && one.role === "override")];
  const advice = didYouMean(
    symbol,
    declared.map((mention) => mention.symbol),
  );
  throw refusal(`The module does not declare ${symbol}.${advice}`);
}

/**
 * The edits that rename a symbol and all its mentions. None overlap. `to` is an address of the same kind and type, or only the
 * name. Throws `DiagnosticError` if that is taken or not valid, `from` is not declared, or a file has a syntax error.
 */
export function renameEdits(module: ModuleFiles, from: string, to: string, options: RenameOptions = {}): TextEdit[] {
  refuseUnknownOptions(options, ["moved"], "rename");
  const files = filesOf(module);
  refuseSyntaxErrors(files);
  const mentions = files.flatMap(mentionsOf);
  const old = readSymbol(from);
  const declarations = declarationsOf(mentions, old).filter(({ role }) => role === "declaration");
  const renamed = newSymbol(old, to);
  if (renamed === old) return [];
  refuseUnreadFiles(files, old);

  const own = mentions.filter(({ symbol }) => symbol === old);
  const rivals = mentions.filter(({ symbol, role }) => symbol === renamed && role !== "reference");
  const moves = options.moved === true && isStored(old);
  const named =
    (symbol: string) =>
    (mention: Mention): TextEdit => ({ ...mention.nameRange, text: nameOf(symbol) });
  if (moves && undoesMove(own, rivals)) return [...own.map(named(renamed)), ...rivals.map(named(old))];
  if (rivals[0]) throw taken(rivals[0]);
  if (!moves) return own.map(named(renamed));
  // Earlier moves tell where objects were before this one, so they keep the old name, and the new block continues them.
  const current = own.filter(({ role }) => role !== "moved");
  return [...current.map(named(renamed)), ...declarations.map((one) => movedBlock(files, one, renamed))];
}

function newSymbol(old: string, to: string): string {
  const prefix = old.slice(0, -nameOf(old).length);
  if (!to.includes(".") && !isIdentifier(to))
    throw refusal(`${JSON.stringify(to)} is not a name: begin with a letter or _, and go on with those, digits and -.`);
  const symbol = to.includes(".") ? readSymbol(to) : prefix + to;
  if (symbol !== prefix + nameOf(symbol) || !isIdentifier(nameOf(symbol)))
    throw refusal(`A rename changes only the name, so ${old} must become ${prefix}NAME.`);
  if (prefix === "var." && MODULE_CALL_NAMES.includes(nameOf(symbol)))
    throw refusal(`"${nameOf(symbol)}" has its own meaning in a module block, so no variable can have that name.`);
  return symbol;
}

/** Tests and queries have scopes of their own. To pass over one that was handed in would leave it broken. */
function refuseUnreadFiles(files: readonly SourceFile[], symbol: string): void {
  const unread = files.find(
    ({ name, text }) =>
      /\.(tf|tofu)(test|mock|query)\.(hcl|json)$/.test(name) &&
      text.split(/[^\p{ID_Continue}-]+/u).includes(nameOf(symbol)),
  );
  if (unread)
    throw refusal(
      `${unread.name} may use ${symbol}, and such files are not edited. Leave it out, and edit it by hand.`,
    );
}

function taken({ symbol, role, range }: Mention): Error {
  const user = role === "value" || role === "declaration" || role === "override" ? role : `${role} block`;
  return refusal(`The name ${symbol} is taken, by the ${user} at ${placeOf(range)}.`, range);
}

/** Whether all the history of both names is one move from the new to the old. That is turned round, as two would be a cycle. */
function undoesMove(own: readonly Mention[], rivals: readonly Mention[]): boolean {
  const history = [...own.filter(({ role }) => role === "moved"), ...rivals];
  const isWhole = ({ role, blocks, range, reference }: Mention): boolean =>
    role === "moved" && blocks[0] === history[0]?.blocks[0] && range.end === reference?.end;
  return rivals.length === 1 && history.length === 2 && history.every(isWhole);
}

/** It follows the declaration, or for one in JSON goes into `moved.tf`. */
function movedBlock(files: readonly SourceFile[], { symbol, blocks, range }: Mention, renamed: string): TextEdit {
  const write = (_margin: string, ending: string): string =>
    ["moved {", `  from = ${symbol}`, `  to   = ${renamed}`, "}"].join(ending);
  if (!isJson(range.file)) {
    return {
      file: range.file,
      ...beside({ write }, "after", span(blocks[0] as Block), parseOnce(range.file).comments),
    };
  }
  const name = `${folderOf(range.file.name)}moved.tf`;
  const file = files.find((one) => one.name === name) ?? { name, text: "" };
  const ending = lineEndingOf(file.text);
  return { file, start: file.text.length, end: file.text.length, text: appended(file.text, write("", ending), ending) };
}
