import { formatResource } from "@terrace/addrs";
import type { Diagnostic, SourceFile } from "@terrace/diagnostics";
import type { Block } from "@terrace/parser";
import { readAction, readList } from "./blocks/action.ts";
import { readCheck } from "./blocks/check.ts";
import type { Declaration } from "./blocks/declaration.ts";
import { readImports } from "./blocks/import.ts";
import { readModuleCall } from "./blocks/module-call.ts";
import { readOutput } from "./blocks/output.ts";
import { readProvider } from "./blocks/provider.ts";
import { readMoved, readRemoved } from "./blocks/refactoring.ts";
import { readResource } from "./blocks/resource.ts";
import { readSettings, unmetVersions } from "./blocks/settings.ts";
import { readVariable } from "./blocks/variable.ts";
import { Declarations } from "./declarations.ts";
import { type FileOptions, isQueryFile, selectFiles } from "./files.ts";
import type { Module } from "./model.ts";
import { parseOnce } from "./parsed-files.ts";
import { beginsIn, duplicate } from "./report.ts";

function readEach<Item>(
  table: ReadonlyMap<string, Declaration>,
  read: (declaration: Declaration) => Item,
): Map<string, Item> {
  const items = new Map<string, Item>();
  for (const [name, declaration] of table) items.set(name, read(declaration));
  return items;
}

/**
 * Reads the files of one directory, and passes over any that is not configuration. It never throws: after errors, the module
 * holds what could be read. Calls are not followed, and references are not checked. What the `queryFiles`
 * declare is added to the module.
 */
export function loadModule(
  given: readonly SourceFile[],
  options: FileOptions = {},
  queryFiles: readonly SourceFile[] = [],
): { module: Module; diagnostics: Diagnostic[] } {
  return readModule(given, options, false, queryFiles);
}

/** As `loadModule`. A tolerant reader goes on to use the module, so no error may hide one in another block. */
export function readModule(
  given: readonly SourceFile[],
  options: FileOptions,
  tolerant: boolean,
  queryFiles: readonly SourceFile[] = [],
): { module: Module; diagnostics: Diagnostic[] } {
  const { files, warnings } = selectFiles(given, options);
  files.push(...queryFiles.filter(({ name }) => isQueryFile(name)));
  const parsed = files.map(parseOnce);
  const problems: Diagnostic[] = [];
  const declared = new Declarations(parsed, problems);
  const unmet = unmetVersions(declared.settings, problems);
  const settings = readSettings(declared.settings, problems);

  const resources = readEach(declared.resources, (declaration) => readResource(declaration, settings, problems));
  const checks = readEach(declared.checks, ({ block }) => {
    const { check, data } = readCheck(block, settings, problems);
    const first = data && resources.get(formatResource(data));
    if (first)
      problems.push(
        duplicate(`Duplicate data "${data.type}" configuration`, formatResource(data), first.range, data.range),
      );
    else if (data) resources.set(formatResource(data), data);
    return check;
  });
  const module: Module = {
    ...settings,
    files,
    blocks: declared.all,
    resources,
    checks,
    actions: readEach(declared.actions, (declaration) => readAction(declaration, settings, problems)),
    lists: readEach(declared.lists, (declaration) => readList(declaration, settings, problems)),
    locals: declared.locals,
    variables: readEach(declared.variables, (declaration) => readVariable(declaration, problems)),
    outputs: readEach(declared.outputs, (declaration) => readOutput(declaration, problems)),
    calls: readEach(declared.calls, (declaration) => readModuleCall(declaration, problems)),
    providers: readEach(declared.providers, (declaration) => readProvider(declaration, settings, problems)),
    moved: declared.unnamed.moved.flatMap((block) => readMoved(block, problems) ?? []),
    removed: declared.unnamed.removed.flatMap((block) => readRemoved(block, problems) ?? []),
    imports: readImports(declared.unnamed.import, resources, problems),
  };
  // A module for another version may well use what this one lacks, and saying so would only hide the cause.
  if (unmet.length > 0 && !tolerant) return { module, diagnostics: [...warnings, ...unmet] };
  const syntaxErrors = parsed.flatMap(({ diagnostics }) => diagnostics);
  const others = tolerant
    ? outsideBrokenBlocks(problems, syntaxErrors, declared.all)
    : withoutEchoes(problems, syntaxErrors);
  return { module, diagnostics: inFileOrder([...warnings, ...unmet, ...syntaxErrors, ...others], files) };
}

function outsideBrokenBlocks(problems: Diagnostic[], syntaxErrors: Diagnostic[], blocks: Block[]): Diagnostic[] {
  const broken = blocks.filter((block) => syntaxErrors.some((problem) => beginsIn(problem, block)));
  return problems.filter((problem) => !broken.some((block) => beginsIn(problem, block)));
}

/** What is read from a file with a syntax error is incomplete, so errors about it could be false. */
function withoutEchoes(problems: Diagnostic[], syntaxErrors: readonly Diagnostic[]): Diagnostic[] {
  const broken = new Set(
    syntaxErrors.filter(({ summary }) => summary !== "Attribute redefined").map(({ range }) => range?.file),
  );
  return problems.filter(({ range }) => !broken.has(range?.file));
}

function inFileOrder(diagnostics: Diagnostic[], files: readonly SourceFile[]): Diagnostic[] {
  const positions = new Map<SourceFile | undefined, number>(files.map((file, index) => [file, index]));
  const positionOf = ({ range }: Diagnostic) => positions.get(range?.file) ?? -1;
  return diagnostics.sort((a, b) => positionOf(a) - positionOf(b) || (a.range?.start ?? 0) - (b.range?.start ?? 0));
}
