import { readInputs, readVariablesFile, variableValue } from "@terrace/config";
import { parseOnce } from "@terrace/config/internal";
import { type Diagnostic, type SourceFile, span } from "@terrace/diagnostics";
import { readAnyBody } from "@terrace/parser";
import { relative } from "../model/paths.ts";
import { type Snapshot, variableFilesOf } from "../model/snapshot.ts";

/** What a plan would say of a file's values. It is said at the variable's name, so that no secret's line is pointed to. */
function valueFaults(file: SourceFile, { tree }: Snapshot): Diagnostic[] {
  const { attributes } = readAnyBody(parseOnce(file).body, {});
  return [...readVariablesFile(file).given].flatMap(([name, value]) => {
    const { inputs, diagnostics } = readInputs(tree.module, new Map([[name, value]]));
    const variable = tree.module.variables.get(name);
    if (variable && diagnostics.length === 0)
      diagnostics.push(...variableValue(variable, inputs.get(name)).diagnostics);
    const nameRange = attributes.get(name)?.nameRange;
    return diagnostics.map((one) =>
      one.range?.file === file || !nameRange ? one : { ...one, range: span(nameRange) },
    );
  });
}

/** The syntax of the variable files that count, as `validate` checks it, and also the values of those that are open. */
export function variableFileFaults(snapshot: Snapshot, belongs: (path: string) => boolean): Diagnostic[] {
  const { files, folder } = snapshot.root;
  const open = [...files.open.keys()]
    .filter(belongs)
    .flatMap((path) => files.readable(path, relative(folder, path)) ?? []);
  const canJudge =
    !snapshot.tree.isEmpty && snapshot.tree.module.files.every((file) => parseOnce(file).diagnostics.length === 0);
  return [...new Set([...variableFilesOf(snapshot.root), ...open])].flatMap((file) => [
    ...readVariablesFile(file).diagnostics,
    ...(canJudge && open.includes(file) ? valueFaults(file, snapshot) : []),
  ]);
}
