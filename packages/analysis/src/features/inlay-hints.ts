import { parseOnce } from "@terrace/config/internal";
import type { PlacedValue } from "@terrace/engine";
import { findCalls, findReferences } from "@terrace/evaluator";
import type { Attribute, Block, Body, Expression } from "@terrace/parser";
import type { InlayHint, Span } from "../results.ts";
import { type Contents, contentsOfFile } from "../syntax/contents.ts";
import { contentsOfBlock, itemsOf } from "../syntax/cursor.ts";
import type { Document } from "../syntax/documents.ts";
import { hasInstances, instancesOf } from "../values/instances.ts";
import { probeOf } from "../values/probing.ts";
import { shortened, valueText } from "../values/value-text.ts";
import { isEvaluated, valuesAt } from "../values/values-at.ts";

const WIDTH = 60;

/** The distinct values of all instances, or why none is known. */
function labelOf(values: readonly PlacedValue[]): string | undefined {
  if (values.every(({ unknown, sensitive }) => unknown === true && sensitive !== true)) {
    // An error has its diagnostic.
    const reason = values.flatMap(({ reasons }) => reasons).find(({ kind }) => kind !== "error");
    return reason && `unknown: ${reason.subject} ${reason.text}`;
  }
  return `= ${[...new Set(values.map((value) => valueText(value)))].join(" | ")}`;
}

/** Where a value is asked for, and where it is drawn. An object written over several lines has a hint for each key. */
function partsOf(name: Span, expression: Expression): { asked: number; end: number }[] {
  const { file, start, end } = expression;
  const isListed =
    expression.kind === "object" &&
    file.text.slice(start, end).includes("\n") &&
    expression.items.every(({ key }) => key.kind === "literal");
  if (isListed) return expression.items.flatMap(({ key, value }) => partsOf(key, value));
  const isPlain = findReferences(expression).length + findCalls(expression).length === 0;
  const isWorkedOut = ["binary", "conditional", "for", "traversal"].includes(expression.kind);
  return isPlain && !isWorkedOut ? [] : [{ asked: name.start, end }];
}

/** A hint after each value that is not written out, and after each `count` and `for_each`. */
export async function inlayHintsOf(document: Document, within: Span): Promise<InlayHint[]> {
  const { file, kind, snapshot } = document;
  if (kind !== "module") return [];
  const probe = await probeOf(snapshot);
  const hints: InlayHint[] = [];
  const isWanted = ({ start, end }: Span): boolean => start <= within.end && within.start <= end;
  const add = (offset: number, label: string | undefined): void => {
    if (label && isWanted({ start: offset, end: offset }))
      hints.push({ offset, label: shortened(label, label.startsWith("=") ? WIDTH : 2 * WIDTH) });
  };
  function inArgument(attribute: Attribute, blocks: readonly Block[], contents: Contents): void {
    const spot = { kind, blocks, contents, attribute };
    const { name, nameRange, expression } = attribute;
    if (!isEvaluated(spot) || name === "error_message" || expression.kind === "invalid") return;
    const [block] = blocks;
    if (block && blocks.length === 1 && hasInstances(block) && (name === "count" || name === "for_each")) {
      const { summary, keys } = instancesOf(probe, block);
      add(expression.end, keys.length > 0 ? `${summary}: ${keys.join(", ")}` : summary);
      return;
    }
    for (const { asked, end } of partsOf(nameRange, expression))
      if (isWanted({ start: end, end })) add(end, labelOf(valuesAt(probe, spot, file.name, asked)));
  }
  function inBody(body: Body, blocks: readonly Block[], contents: Contents): void {
    const items = itemsOf(body, contents);
    for (const attribute of [...items.attributes.values()].filter(isWanted)) inArgument(attribute, blocks, contents);
    for (const block of items.blocks.filter(isWanted))
      inBody(block.body, [...blocks, block], contentsOfBlock(contents, block));
  }
  inBody(parseOnce(file).body, [], contentsOfFile(kind, document));
  return hints.sort((a, b) => a.offset - b.offset);
}
