import { error, placeOf, type SourceFile } from "@terrace/diagnostics";
import type { Block, NativeBody } from "@terrace/parser";
import { parseNative } from "@terrace/parser/internal";
import { type Converted, sortedRecord } from "./records.ts";
import { describe, sourceOf } from "./source.ts";
import { conversionError, jsonOf } from "./values.ts";

type Items = Pick<NativeBody, "attributes" | "blocks">;

/** Blocks by their type and then by each label. */
type Nesting = Map<string, Nesting | Converted[]>;

/**
 * Converts text in native syntax, whatever its file's name. Keys are sorted, and under a block's type and labels is a list.
 * Rejects for a syntax error, and for blocks of one type whose numbers of labels clash.
 */
export const parse = async (filename: string, contents: string): Promise<Converted> =>
  convertTogether([sourceOf(filename, contents)]);

/** Converts files as if they were one. */
export function convertTogether(files: readonly SourceFile[]): Converted {
  const parsed = files.map((file) => parseNative(file, false));
  const errors = parsed.flatMap(({ diagnostics }) => diagnostics);
  const attributes = parsed.flatMap(({ body }) => body.attributes);
  const firsts = new Map(attributes.toReversed().map((attribute) => [attribute.name, attribute]));
  for (const { name, nameRange, file } of attributes) {
    const first = firsts.get(name);
    if (first && first.file !== file)
      errors.push(error("Attribute redefined", `"${name}" is already set at ${placeOf(first)}.`, nameRange));
  }
  if (errors.length > 0) throw new Error(`parse config: [${errors.map(describe).join(" ")}]`);
  return convertBody({ attributes, blocks: parsed.flatMap(({ body }) => body.blocks) });
}

/** An argument hides blocks of the same name. */
function convertBody({ attributes, blocks }: Items): Converted {
  const nesting: Nesting = new Map();
  for (const block of blocks) listFor(block, nesting).push(convertBody(block.body as NativeBody));
  const entries = entriesOf(nesting);
  for (const { name, expression } of attributes) entries.set(name, jsonOf(expression));
  return sortedRecord(entries);
}

function entriesOf(nesting: Nesting): Map<string, unknown> {
  const entries = new Map<string, unknown>();
  for (const [key, inner] of nesting) entries.set(key, Array.isArray(inner) ? inner : sortedRecord(entriesOf(inner)));
  return entries;
}

function listFor({ type, labels, header }: Block, root: Nesting): Converted[] {
  let place: Nesting | Converted[] = root;
  for (const [depth, key] of [type, ...labels].entries()) {
    if (Array.isArray(place)) break;
    const inner: Nesting | Converted[] = place.get(key) ?? (depth === labels.length ? [] : new Map());
    place.set(key, inner);
    if (depth === labels.length && Array.isArray(inner)) return inner;
    place = inner;
  }
  const detail = `An earlier ${type} block has another number of labels, so the two have no form in JSON.`;
  throw conversionError(describe(error("Inconsistent block labels", detail, header)));
}
