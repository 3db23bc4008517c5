import { canonicalCodes, codeLengths } from "./huffman.ts";
import type { Block } from "./matching.ts";

export class BitWriter {
  private readonly bytes: number[] = [];
  private pending = 0;
  private pendingCount = 0;

  /** Takes at most 16 bits, and writes the lowest first. */
  write(bits: number, count: number): void {
    this.pending |= bits << this.pendingCount;
    for (this.pendingCount += count; this.pendingCount >= 8; this.pendingCount -= 8) {
      this.bytes.push(this.pending & 0xff);
      this.pending >>>= 8;
    }
  }

  align(): void {
    this.write(0, (8 - this.pendingCount) % 8);
  }

  finish(): Uint8Array {
    return Uint8Array.from(this.bytes);
  }
}

/** A symbol of one of the alphabets, and the extra bits that follow its code. */
interface Item {
  readonly symbol: number;
  readonly extra: number;
  readonly extraCount: number;
}

const END_OF_BLOCK = 256;
const LITERAL_SYMBOLS = 286;
const DISTANCE_SYMBOLS = 30;
const LENGTH_ORDER = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

const item = (symbol: number, extra = 0, extraCount = 0): Item => ({ symbol, extra, extraCount });

/** Lengths and distances are both coded as their top bits in the symbol, and the rest as extra bits. */
function rangeItem(firstSymbol: number, n: number, topBits: number): Item {
  const extraCount = Math.max(32 - Math.clz32(n) - topBits, 0);
  return item(firstSymbol + (extraCount << (topBits - 1)) + (n >> extraCount), n & ((1 << extraCount) - 1), extraCount);
}

/** Distance symbols are numbered after the literal and length symbols. */
function itemsOf({ tokens }: Block): Item[] {
  const items: Item[] = [];
  for (const token of tokens) {
    if (typeof token === "number") items.push(item(token));
    else
      items.push(
        token.length === 258 ? item(285) : rangeItem(257, token.length - 3, 3),
        rangeItem(LITERAL_SYMBOLS, token.distance - 1, 2),
      );
  }
  items.push(item(END_OF_BLOCK));
  return items;
}

function countSymbols(items: readonly Item[], size: number): number[] {
  const counts = new Array<number>(size).fill(0);
  for (const { symbol } of items) counts[symbol] = (counts[symbol] as number) + 1;
  return counts;
}

/** Code lengths, with runs shortened by the symbols 16, 17 and 18. */
function runLengthItems(lengths: readonly number[]): Item[] {
  const items: Item[] = [];
  for (let at = 0; at < lengths.length; ) {
    const length = lengths[at] as number;
    let run = 1;
    while (run < (length === 0 ? 138 : 6) && lengths[at + run] === length) run++;
    if (run < 3 || (length !== 0 && lengths[at - 1] !== length)) {
      items.push(item(length));
      run = 1;
    } else if (length !== 0) items.push(item(16, run - 3, 2));
    else items.push(run < 11 ? item(17, run - 3, 3) : item(18, run - 11, 7));
    at += run;
  }
  return items;
}

const extraBits = (items: readonly Item[]) => items.reduce((total, { extraCount }) => total + extraCount, 0);
const codeBits = (counts: readonly number[], lengths: readonly number[]) =>
  counts.reduce((total, count, symbol) => total + count * (lengths[symbol] as number), 0);
const usedPart = (lengths: readonly number[]) => lengths.slice(0, lengths.findLastIndex((length) => length > 0) + 1);

function writeItems(
  writer: BitWriter,
  items: readonly Item[],
  lengths: readonly number[],
  codes: readonly number[],
): void {
  for (const { symbol, extra, extraCount } of items) {
    writer.write(codes[symbol] as number, lengths[symbol] as number);
    writer.write(extra, extraCount);
  }
}

interface Coding {
  readonly literalLengths: readonly number[];
  readonly distanceLengths: readonly number[];
  readonly headerBits: number;
  writeHeader(writer: BitWriter): void;
}

function fixedCoding(): Coding {
  return {
    literalLengths: Array.from({ length: 288 }, (_, symbol) =>
      symbol < 144 || symbol >= 280 ? 8 : symbol < 256 ? 9 : 7,
    ),
    distanceLengths: new Array<number>(DISTANCE_SYMBOLS).fill(5),
    headerBits: 3,
    writeHeader: (writer) => writer.write(0b010, 3),
  };
}

function dynamicCoding(counts: readonly number[]): Coding {
  const literalLengths = codeLengths(counts.slice(0, LITERAL_SYMBOLS), 15);
  const distanceLengths = codeLengths(counts.slice(LITERAL_SYMBOLS), 15);
  const [literals, distances] = [usedPart(literalLengths), usedPart(distanceLengths)];
  const runs = runLengthItems([...literals, ...distances]);
  const runCounts = countSymbols(runs, LENGTH_ORDER.length);
  const runLengths = codeLengths(runCounts, 7);
  const listed = usedPart(LENGTH_ORDER.map((symbol) => runLengths[symbol] as number));
  return {
    literalLengths,
    distanceLengths,
    headerBits: 17 + 3 * listed.length + codeBits(runCounts, runLengths) + extraBits(runs),
    writeHeader(writer) {
      writer.write(0b100, 3);
      writer.write(literals.length - 257, 5);
      writer.write(distances.length - 1, 5);
      writer.write(listed.length - 4, 4);
      for (const length of listed) writer.write(length, 3);
      writeItems(writer, runs, runLengths, canonicalCodes(runLengths));
    },
  };
}

const bothAlphabets = (literals: readonly number[], distances: readonly number[]) => [
  ...literals.slice(0, LITERAL_SYMBOLS),
  ...distances,
];

/** Writes the block with fixed codes, with its own codes, or stored, whichever is shortest. */
export function writeBlock(writer: BitWriter, block: Block): void {
  const items = itemsOf(block);
  const counts = countSymbols(items, LITERAL_SYMBOLS + DISTANCE_SYMBOLS);
  // A block needs one distance code even if it has no copies.
  if (counts.slice(LITERAL_SYMBOLS).every((count) => count === 0)) counts[LITERAL_SYMBOLS] = 1;
  const size = (coding: Coding) =>
    coding.headerBits +
    codeBits(counts, bothAlphabets(coding.literalLengths, coding.distanceLengths)) +
    extraBits(items);
  const [fixed, dynamic] = [fixedCoding(), dynamicCoding(counts)];
  const coding = size(dynamic) < size(fixed) ? dynamic : fixed;
  if (block.bytes && block.bytes.length <= 0xffff && (block.bytes.length + 5) * 8 < size(coding)) {
    writeStoredBlock(writer, block.bytes, false);
    return;
  }
  const { literalLengths, distanceLengths } = coding;
  coding.writeHeader(writer);
  writeItems(
    writer,
    items,
    bothAlphabets(literalLengths, distanceLengths),
    bothAlphabets(canonicalCodes(literalLengths), canonicalCodes(distanceLengths)),
  );
}

export function writeStoredBlock(writer: BitWriter, bytes: Uint8Array, isLast: boolean): void {
  writer.write(isLast ? 1 : 0, 3);
  writer.align();
  writer.write(bytes.length, 16);
  writer.write(~bytes.length & 0xffff, 16);
  for (const byte of bytes) writer.write(byte, 8);
}
