import { parseOnce } from "@terrace/config/internal";
import type { Attribute, Block, Body } from "@terrace/parser";
import type { Outline } from "../results.ts";
import { type Contents, contentsOfFile } from "../syntax/contents.ts";
import { contentsOfBlock, itemsOf } from "../syntax/cursor.ts";
import type { Document } from "../syntax/documents.ts";

/** A file's blocks and locals, or the names that a variable file sets. */
export function symbolsOf(document: Document): Outline[] {
  const ofAttribute = ({ name, start, end, nameRange }: Attribute, kind: string): Outline => ({
    name,
    kind,
    start,
    end,
    nameSpan: { start: nameRange.start, end: nameRange.end },
    children: [],
  });
  const ofBlock = (block: Block, outer: Contents): Outline => {
    const { start, end } = block.labelRanges.at(-1) ?? block.typeRange;
    return {
      name: [block.type, ...block.labels.map((label) => JSON.stringify(label))].join(" "),
      kind: block.type,
      // In JSON, a block's name comes before its range.
      start: Math.min(block.start, start),
      end: block.end,
      nameSpan: { start, end },
      children: inBody(block.body, contentsOfBlock(outer, block), block.type === "locals" ? "local" : undefined),
    };
  };
  function inBody(body: Body, contents: Contents, argumentKind: string | undefined): Outline[] {
    const { attributes, blocks } = itemsOf(body, contents);
    const named = argumentKind ? Array.from(attributes.values(), (one) => ofAttribute(one, argumentKind)) : [];
    return [...named, ...blocks.map((block) => ofBlock(block, contents))].sort((a, b) => a.start - b.start);
  }
  const { file, kind } = document;
  return inBody(parseOnce(file).body, contentsOfFile(kind, document), kind === "variables" ? "argument" : undefined);
}
