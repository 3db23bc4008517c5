// A JavaScript string ends at about 512 MiB, which a state of a million objects is past. So such text moves in pieces.

/** Small enough to be dropped cheaply, and large enough that the seams cost nothing. */
const PIECE = 1 << 16;
/** Most states are then read in one piece. The first seam makes V8 compile the reader again. */
const PIECE_TO_READ = 1 << 24;

const continuesCharacter = (byte = 0): boolean => (byte & 0xc0) === 0x80;

/** The text of UTF-8 bytes, in pieces that each end with a character. */
export function* textOf(bytes: Uint8Array, size = PIECE_TO_READ): Generator<string> {
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  for (let start = 0, end = size; start < bytes.length; start = end, end += size) {
    while (continuesCharacter(bytes[end])) end++;
    yield decoder.decode(bytes.subarray(start, end));
  }
}

/** Joins short texts into pieces of a size that is worth encoding. No text is divided. */
function* gathered(texts: Iterable<string>): Generator<string> {
  let piece = "";
  for (const text of texts) {
    piece += text;
    if (piece.length < PIECE) continue;
    yield piece;
    piece = "";
  }
  if (piece !== "") yield piece;
}

/** The UTF-8 of the texts, one after the other. */
export function bytesOf(texts: Iterable<string>): Uint8Array {
  const encoder = new TextEncoder();
  const pieces = Array.from(gathered(texts), (piece) => encoder.encode(piece));
  const bytes = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  let filled = 0;
  for (const piece of pieces) {
    bytes.set(piece, filled);
    filled += piece.length;
  }
  return bytes;
}
