/** A byte as it is, or a copy of `length` earlier bytes from `distance` back. */
export type Token = number | { readonly length: number; readonly distance: number };

export interface Block {
  readonly tokens: readonly Token[];
  /** The bytes that the tokens stand for; absent if some have left the window, so that the block cannot be stored. */
  readonly bytes: Uint8Array | undefined;
}

const WINDOW = 32768;
const SHORTEST = 4;
const LONGEST = 258;
const HASH_BITS = 17;
const TOKENS_PER_BLOCK = 16384;
// The effort of compression level 6.
const CANDIDATES = 128;
const LONG_ENOUGH = 128;
const TAKE_AT_ONCE = 16;
const FARTHEST_SHORT_COPY = 4096;

/** Earlier positions whose next four bytes have the same hash, nearest first. */
class HashChains {
  private readonly data: Uint8Array;
  private readonly view: DataView;
  private readonly latest = new Int32Array(1 << HASH_BITS).fill(-1);
  private readonly previous = new Int32Array(WINDOW);

  constructor(data: Uint8Array) {
    this.data = data;
    this.view = new DataView(data.buffer, data.byteOffset, data.length);
  }

  /** Returns the nearest earlier position, or -1. */
  add(position: number): number {
    if (position + SHORTEST > this.data.length) return -1;
    const hash = Math.imul(this.view.getInt32(position), 0x1e35a7bd) >>> (32 - HASH_BITS);
    const earlier = this.latest[hash] as number;
    this.previous[position % WINDOW] = earlier;
    this.latest[hash] = position;
    return earlier;
  }

  longestCopy(
    position: number,
    nearest: number,
    oldest: number,
    available: number,
  ): Exclude<Token, number> | undefined {
    const { data } = this;
    const most = Math.min(LONGEST, available);
    let best: Exclude<Token, number> | undefined;
    let candidate = nearest;
    for (let tries = CANDIDATES; tries > 0 && candidate >= oldest; tries--) {
      const distance = position - candidate;
      const toBeat = best?.length ?? SHORTEST - 1;
      let length = 0;
      if (data[candidate + toBeat] === data[position + toBeat]) {
        while (length < most && data[candidate + length] === data[position + length]) length++;
      }
      if (length > toBeat && (length > SHORTEST || distance <= FARTHEST_SHORT_COPY)) {
        best = { length, distance };
        if (length >= Math.min(LONG_ENOUGH, most)) break;
      }
      if (distance === WINDOW) break;
      candidate = this.previous[candidate % WINDOW] as number;
    }
    return best;
  }
}

/** Lazy matching: a copy is taken only if the next position offers no longer one. */
export function findBlocks(data: Uint8Array): Block[] {
  const chains = new HashChains(data);
  const blocks: Block[] = [];
  let tokens: Token[] = [];
  let blockStart = 0;
  // Terraform sees its input through a buffer of two windows, which it moves on when little of it is left.
  let bufferStart = 0;
  let covered = 0;

  const endBlock = () => {
    blocks.push({ tokens, bytes: blockStart >= bufferStart ? data.subarray(blockStart, covered) : undefined });
    tokens = [];
    blockStart = covered;
  };
  const emit = (token: Token) => {
    covered += typeof token === "number" ? 1 : token.length;
    if (tokens.push(token) === TOKENS_PER_BLOCK) endBlock();
  };

  let waiting: Exclude<Token, number> | undefined;
  for (let position = 0; position < data.length; ) {
    const bufferEnd = bufferStart + 2 * WINDOW;
    if (bufferEnd - position < SHORTEST + LONGEST && bufferEnd < data.length) bufferStart += WINDOW;
    const available = data.length - position;
    const nearest = chains.add(position);
    const waitingLength = waiting?.length ?? SHORTEST - 1;
    const oldest = Math.max(position - WINDOW, bufferStart);
    const searches = available > waitingLength && waitingLength < TAKE_AT_ONCE;
    const copy = searches ? chains.longestCopy(position, nearest, oldest, available) : undefined;
    if (waiting && (copy?.length ?? 0) <= waiting.length) {
      emit(waiting);
      while (++position < covered) chains.add(position);
      waiting = undefined;
    } else {
      if (covered < position) emit(data[covered] as number);
      waiting = copy;
      position++;
    }
  }
  if (covered < data.length) emit(data[covered] as number);
  if (tokens.length > 0) endBlock();
  return blocks;
}
