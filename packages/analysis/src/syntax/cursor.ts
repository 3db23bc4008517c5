import { parseOnce } from "@terrace/config/internal";
import {
  type Attribute,
  type Block,
  type Body,
  type BodyContent,
  type Expression,
  expressionInString,
  nodesAt,
  readAnyBody,
} from "@terrace/parser";
import type { Span } from "../results.ts";
import { type Contents, contentsOfFile, NOTHING } from "./contents.ts";
import type { Document } from "./documents.ts";

/** What is around an offset. */
export interface Cursor extends Document {
  readonly offset: number;
  /** Those whose bodies have the offset, outermost first. */
  readonly blocks: readonly Block[];
  /** What the innermost body may hold, and what it does. */
  readonly contents: Contents;
  readonly written: BodyContent;
  /** The block of that body on whose type or labels the offset is. */
  readonly header?: Block | undefined;
  readonly attribute?: Attribute | undefined;
  /** Outermost first. */
  readonly expressions: readonly Expression[];
}

/** Both ends count, as a cursor after a word is still on it. */
export const touches = ({ start, end }: Span, offset: number): boolean => start <= offset && offset <= end;

/** In JSON, only what a body may hold tells its blocks from its arguments. */
export const itemsOf = (body: Body, { blocks }: Contents): BodyContent =>
  readAnyBody(
    body,
    body.kind === "json" ? Object.fromEntries(Array.from(blocks, ([type, { labels }]) => [type, labels])) : {},
  );

export const contentsOfBlock = (outer: Contents, block: Block): Contents =>
  outer.blocks.get(block.type)?.contents(block) ?? NOTHING;

function isInside({ body }: Block, offset: number): boolean {
  const isClosed = body.end > body.start + 1 && body.file.text[body.end - 1] === "}";
  return offset > body.start && (offset < body.end || (!isClosed && offset === body.end));
}

export function cursorAt(document: Document, offset: number): Cursor {
  const blocks: Block[] = [];
  let contents = contentsOfFile(document.kind, document);
  const parsed = parseOnce(document.file);
  let written = itemsOf(parsed.body, contents);
  for (;;) {
    const block = written.blocks.find((one) => isInside(one, offset));
    if (!block) break;
    blocks.push(block);
    contents = contentsOfBlock(contents, block);
    written = itemsOf(block.body, contents);
  }
  const header = written.blocks.find(({ typeRange, labelRanges }) =>
    [typeRange, ...labelRanges].some((range) => touches(range, offset)),
  );
  // The parser's own argument keeps what was read of a broken value. JSON has none, as only a shape tells its arguments.
  const nodes = nodesAt(parsed, offset);
  const attribute =
    nodes.find((found) => found.kind === "argument")?.node ??
    [...written.attributes.values()].find((one) => touches(one, offset));
  const quoted = holdsAddress({ contents, attribute }) && nodes.at(-2)?.node;
  const expressions = nodes.flatMap(({ kind, node }) =>
    kind === "expression" && attribute && node.start >= attribute.expression.start ? node : [],
  );
  if (quoted && "kind" in quoted && quoted.kind === "jsonString")
    expressions.push(expressionInString(quoted).expression);
  return { ...document, offset, blocks, contents, written, header, attribute, expressions };
}

const ADDRESSES = [
  "from",
  "to",
  "target",
  "replace",
  "depends_on",
  "replace_triggered_by",
  "expect_failures",
  "actions",
];

/** Whether the argument names blocks, and is not evaluated. In JSON it then holds plain strings. */
export const holdsAddress = ({ contents, attribute }: Pick<Cursor, "contents" | "attribute">): boolean =>
  attribute !== undefined &&
  ADDRESSES.includes(attribute.name) &&
  contents.arguments.get(attribute.name)?.isOfLanguage === true;

/** The cursor in a copy of the file that has `filler` written at the offset, so that what is about to be typed has a node. */
export function cursorInDraft(document: Document, offset: number, filler: string): Cursor {
  const { name, text } = document.file;
  return cursorAt(
    { ...document, file: { name, text: text.slice(0, offset) + filler + text.slice(offset) } },
    offset + Math.min(filler.length, 1),
  );
}
