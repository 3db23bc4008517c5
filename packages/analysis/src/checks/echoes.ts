import { type ModuleTree, modulesOf } from "@terrace/config";
import { beginsIn, parseOnce } from "@terrace/config/internal";
import { type Diagnostic, type Range, type SourceFile, textOf } from "@terrace/diagnostics";
import { nodesAt } from "@terrace/parser";
import type { Snapshot } from "../model/snapshot.ts";

const isIn = (parts: readonly Range[], { range }: Diagnostic): boolean =>
  parts.some(({ file, start, end }) => file === range?.file && start <= range.end && range.start <= end);

/** What cannot be trusted around an error: its argument if the parser got that far, or else its top-level block. */
function spoiledBy(range: Range): Range[] {
  const parsed = parseOnce(range.file);
  if (parsed.body.kind !== "native") return parsed.diagnostics.length > 0 ? [parsed.body] : [range];
  const nodes = nodesAt(parsed, range.start);
  const blocks = nodes.flatMap((found) => (found.kind === "block" ? found.node : []));
  const body = blocks.at(-1)?.body;
  const argument = body?.kind === "native" ? body.attributes.findLast(({ start }) => start <= range.start) : undefined;
  if (!argument?.broken && blocks[0]?.type !== "locals") return [range, ...blocks.slice(0, 1)];
  // A broken value may have swallowed the next argument, whose absence is reported at the opening brace.
  return [range, ...(argument ? [argument] : []), ...blocks.map(({ body }) => ({ ...body, end: body.start }))];
}

/** The text of a file that is in no block. */
function unreadIn(file: SourceFile): string[] {
  const { body, diagnostics } = parseOnce(file);
  if (diagnostics.length === 0) return [];
  if (body.kind !== "native") return [file.text];
  const starts = [0, ...body.blocks.map(({ end }) => end)];
  return starts.map((start, index) => file.text.slice(start, body.blocks[index]?.start));
}

/** The calls of modules that have errors, and so may have lost a variable or its default. */
const callsOfBroken = (trees: readonly ModuleTree[], errors: readonly Diagnostic[]): Range[] =>
  trees
    .filter(({ module }) => errors.some(({ range }) => range && module.files.includes(range.file)))
    .flatMap(({ parent, call }) => parent?.module.blocks?.filter(({ header }) => header === call?.range) ?? []);

/**
 * What is found past the errors at which `validate` stops, without what may only follow from them: anything in a part that
 * could not be read, and a missing name whose declaration may be there.
 */
export function withoutEchoes(found: readonly Diagnostic[], { tree, diagnostics }: Snapshot): Diagnostic[] {
  const { errors = [] } = tree;
  if (errors.length === 0) return [...found];
  const trees = modulesOf(tree);
  const files = [...new Set(trees.flatMap(({ module }) => module.files))];
  const syntaxErrors = files.flatMap((file) => parseOnce(file).diagnostics);
  const spoiled = errors.flatMap(({ range }) => (range ? spoiledBy(range) : []));
  const unparsed = syntaxErrors.flatMap(({ range }) => (range ? spoiledBy(range) : []));
  const unread = [...spoiled.map(textOf), ...files.flatMap(unreadIn)];
  const words = new Set(unread.flatMap((text) => text.match(/(?<![.\p{L}\p{N}_-])[\p{L}\p{N}_-]+/gu) ?? []));
  const mayBeDeclared = ({ summary, range }: Diagnostic): boolean =>
    /^(Reference to undeclared|Unsupported attribute)/.test(summary) &&
    words.has((range && textOf(range).split(".").at(-1)) ?? "");
  const calls = callsOfBroken(
    trees,
    diagnostics.filter(({ severity }) => severity === "error"),
  );
  // That a call lacks its source or an argument has been said by loading.
  const isSound = (one: Diagnostic): boolean =>
    one.summary !== "No value for required variable" &&
    !one.detail.includes("until its syntax is right") &&
    !mayBeDeclared(one) &&
    !calls.some((call) => beginsIn(one, call));
  return [
    ...errors.filter((one) => syntaxErrors.includes(one) || (isSound(one) && !isIn(unparsed, one))),
    ...found.filter((one) => isSound(one) && !isIn(spoiled, one)),
  ];
}
