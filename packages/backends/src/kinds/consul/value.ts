import { gzipSync } from "node:zlib";
import { digest } from "@terrace/system";
import { piecesOf, unpacked } from "../gzip.ts";
import { parsed } from "../server.ts";
import { type Agent, bytesOf, type Entry } from "./agent.ts";

/** Consul's limit on a value, and on a transaction, where base64 makes the value a third longer. */
const CHUNK_BYTES = 524_288;
const LARGEST_WHOLE = (CHUNK_BYTES * 3) / 4 - 2048;
const GZIP_MARK = 0x1f;
const MOST_READS = 3;

interface Pointer {
  readonly "current-hash": string;
  readonly chunks: readonly string[];
}

function pointerIn(entry: Entry | undefined): Pointer | undefined {
  const bytes = bytesOf(entry);
  const found = bytes.includes('"current-hash"') ? parsed<Pointer>(bytes) : undefined;
  return typeof found?.["current-hash"] === "string" && Array.isArray(found.chunks) ? found : undefined;
}

const hashOf = (content: Buffer): string => digest("md5", content).toString("hex");

/**
 * A state at one key. A large one is in chunks, in a folder named for its hash, and the key points to them. One
 * transaction turns the pointer and drops the old chunks, so a write that is cut short leaves the old state or the new.
 */
export class ChunkedValue {
  readonly #agent: Agent;
  readonly #key: string;
  readonly #isPacked: boolean;
  /** The key as it was last read or written. Its index is 0 if there was none. */
  #seen: { readonly index: number; readonly hash: string | undefined } | undefined;
  /** The hashes of chunks that a failed write may have left. */
  readonly #strays = new Set<string>();

  constructor(agent: Agent, key: string, isPacked: boolean) {
    this.#agent = agent;
    this.#key = key;
    this.#isPacked = isPacked;
  }

  #folder(hash: string): string {
    return `${this.#key.replace(/\/$/, "")}/tfstate.${hash}/`;
  }

  async #look() {
    const entry = await this.#agent.get(this.#key);
    const pointer = pointerIn(entry);
    this.#seen = { index: entry?.ModifyIndex ?? 0, hash: pointer?.["current-hash"] };
    return { entry, pointer, seen: this.#seen };
  }

  async get(): Promise<Buffer | undefined> {
    // Another run may replace the chunks while they are read.
    for (let reads = 0; reads < MOST_READS; reads++) {
      const { entry, pointer } = await this.#look();
      if (!entry) return undefined;
      const chunks: (Entry | undefined)[] = pointer ? [] : [entry];
      for (const key of pointer?.chunks ?? []) chunks.push(await this.#agent.get(key));
      const stored = Buffer.concat(chunks.map(bytesOf));
      const content = stored[0] === GZIP_MARK ? unpacked(stored) : stored;
      if (content && (!pointer || hashOf(content) === pointer["current-hash"])) return content;
    }
    throw new Error("it is damaged: a chunk is missing, or its checksum does not hold");
  }

  async put(content: Buffer): Promise<void> {
    const seen = this.#seen ?? (await this.#look()).seen;
    let value = this.#isPacked ? gzipSync(content) : content;
    const hash = value.length > LARGEST_WHOLE ? hashOf(content) : undefined;
    if (hash) {
      // The chunks in use are never written over.
      if (hash === seen.hash) return;
      this.#strays.add(hash);
      const chunks: string[] = [];
      for (const body of piecesOf(value, CHUNK_BYTES)) {
        chunks.push(this.#folder(hash) + chunks.length);
        await this.#agent.send("PUT", `kv/${chunks.at(-1)}`, { body });
      }
      value = Buffer.from(JSON.stringify({ "current-hash": hash, chunks }));
    }
    this.#seen = undefined;
    const write = { Verb: "cas", Key: this.#key, Value: value.toString("base64"), Index: seen.index } as const;
    const written = (await this.#agent.transact(write, ...this.#dropChunks(seen.hash, hash)))?.[0];
    if (written) this.#seen = { index: written.ModifyIndex, hash };
    // A request that was sent again meets its own value.
    else if (!bytesOf((await this.#look()).entry).equals(value))
      throw new Error("another run has changed it since it was read");
    this.#strays.clear();
  }

  async delete(): Promise<void> {
    const { seen } = await this.#look();
    this.#seen = undefined;
    await this.#agent.transact({ Verb: "delete", Key: this.#key }, ...this.#dropChunks(seen.hash, undefined));
  }

  /** A transaction takes 64 steps at most. */
  #dropChunks(old: string | undefined, kept: string | undefined) {
    return [...new Set([...(old ? [old] : []), ...this.#strays])]
      .filter((hash) => hash !== kept)
      .slice(0, 63)
      .map((hash) => ({ Verb: "delete-tree", Key: this.#folder(hash) }) as const);
  }
}
