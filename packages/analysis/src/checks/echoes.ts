import { modulesOf } from "@terrace/config";
import { parseOnce } from "@terrace/config/internal";
import { type Diagnostic, type Range, textOf } from "@terrace/diagnostics";
import type { Snapshot } from "../model/snapshot.ts";

const overlap = (a: Range, b: Range): boolean => a.file === b.file && a.start <= b.end && b.start <= a.end;

/** The top-level block that an error is in, or only its own line of a `locals` block. */
function spoiledBy(range: Range): Range[] {
  const { body } = parseOnce(range.file);
  if (body.kind !== "native") return [body];
  const block = body.blocks.findLast(({ start }) => start <= range.start);
  if (!block || range.start > block.end) return [range];
  if (block.type !== "locals" || block.body.kind !== "native") return [range, block];
  return [range, block.body.attributes.findLast(({ start }) => start <= range.start) ?? range];
}

/**
 * Leaves out what may only follow from an error of loading, at which `validate` would have stopped: anything in a block that
 * could not be read, and a missing name whose declaration may be in text that did not parse.
 */
export function withoutEchoes(found: readonly Diagnostic[], { tree, diagnostics }: Snapshot): Diagnostic[] {
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  if (errors.length === 0) return [...found];
  const spoiled = errors.flatMap(({ range }) => (range ? spoiledBy(range) : []));
  const broken = modulesOf(tree)
    .flatMap(({ module }) => module.files)
    .filter((file) => parseOnce(file).diagnostics.length > 0 || spoiled.some((range) => range.file === file));
  const mayBeDeclared = (range: Range): boolean => {
    const name = /[\p{L}\p{N}_-]+$/u.exec(textOf(range))?.[0];
    const declaration = new RegExp(
      `^[ \\t]*(?:(?:\\w+[ \\t]+(?:"?[\\w-]+"?[ \\t]+)?)?"?${name}\\b)|"${name}"\\s*:`,
      "m",
    );
    return name !== undefined && broken.some(({ text }) => declaration.test(text));
  };
  return found.filter(({ summary, range }) => {
    if (!range) return true;
    if (spoiled.some((part) => overlap(part, range))) return false;
    return !(/^(Reference to undeclared|Unsupported attribute)/.test(summary) && mayBeDeclared(range));
  });
}
