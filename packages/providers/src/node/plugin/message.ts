import { BinaryReader, BinaryWriter, WireType } from "@bufbuild/protobuf/wire";

/** The fields of a protobuf message to send, by number. Those that are undefined are left out. */
export type Fields = { readonly [number: number]: Field | readonly Field[] };
type Field = string | number | Uint8Array | Fields | undefined;

const isRepeated = (field: Field | readonly Field[]): field is readonly Field[] => Array.isArray(field);

function writeFields(writer: BinaryWriter, fields: Fields): BinaryWriter {
  for (const key in fields) {
    const given = fields[key];
    for (const field of isRepeated(given) ? given : [given]) {
      if (field === undefined) continue;
      writer.tag(Number(key), typeof field === "number" ? WireType.Varint : WireType.LengthDelimited);
      if (typeof field === "number") writer.int64(field);
      else if (typeof field === "string") writer.string(field);
      else if (field instanceof Uint8Array) writer.bytes(field);
      else writeFields(writer.fork(), field).join();
    }
  }
  return writer;
}

// Growing a new buffer costs more than writing a usual message, so one writer serves until it has met a large one.
const LARGEST_KEPT_BUFFER = 1 << 16;
let spareWriter: BinaryWriter | undefined;

export function encodeMessage(fields: Fields): Uint8Array {
  const writer = spareWriter ?? new BinaryWriter();
  spareWriter = undefined;
  const bytes = writeFields(writer, fields).finish();
  if (bytes.length <= LARGEST_KEPT_BUFFER) spareWriter = writer;
  return bytes;
}

export const asBuffer = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

/** The first byte of a map's entry that starts with its key, and the most that a length of one byte can say. */
const KEY_TAG = 0x0a;
const LONGEST_SHORT_FIELD = 0x7f;

/** A received protobuf message. Only its top level is split; inner messages stay bytes until they are asked for. */
export class Message {
  readonly #fields = new Map<number, (Uint8Array | number)[]>();
  #maps: Map<number, ReadonlyMap<string, Uint8Array>> | undefined;

  constructor(bytes: Uint8Array) {
    // The parts of a plain array are much cheaper to cut than a Buffer's.
    const reader = new BinaryReader(new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length));
    while (reader.pos < reader.len) {
      const { 0: number, 1: wireType } = reader.tag();
      if (wireType === WireType.LengthDelimited) this.#add(number, reader.bytes());
      else if (wireType === WireType.Varint) this.#add(number, Number(reader.int64()));
      else reader.skip(wireType);
    }
  }

  #add(number: number, field: Uint8Array | number): void {
    const earlier = this.#fields.get(number);
    if (earlier) earlier.push(field);
    else this.#fields.set(number, [field]);
  }

  integer(number: number): number | undefined {
    const field = this.#fields.get(number)?.at(-1);
    return typeof field === "number" ? field : undefined;
  }

  flag(number: number): boolean {
    return !!this.integer(number);
  }

  bytes(number: number): Uint8Array | undefined {
    const field = this.#fields.get(number)?.at(-1);
    return typeof field === "object" ? field : undefined;
  }

  text(number: number): string | undefined {
    const bytes = this.bytes(number);
    return bytes && asBuffer(bytes).toString();
  }

  message(number: number): Message | undefined {
    const bytes = this.bytes(number);
    return bytes && new Message(bytes);
  }

  messages(number: number): Message[] {
    return this.#repeated(number).map((field) => new Message(field));
  }

  #repeated(number: number): Uint8Array[] {
    return this.#fields.get(number)?.filter((field) => typeof field === "object") ?? [];
  }

  /** What `map` has for a key. An entry that starts with another key is not split, which spares nearly all of a large map. */
  entry(number: number, key: string): Uint8Array | undefined {
    const whole = this.#maps?.get(number);
    if (whole) return whole.get(key);
    const wanted = Buffer.from(key);
    const mayHold = (entry: Uint8Array): boolean =>
      entry[0] !== KEY_TAG ||
      wanted.length > LONGEST_SHORT_FIELD ||
      (entry[1] === wanted.length && wanted.every((byte, at) => entry[at + 2] === byte));
    const found = this.#repeated(number)
      .filter(mayHold)
      .map((entry) => new Message(entry))
      .findLast((entry) => (entry.text(1) ?? "") === key);
    return found && (found.bytes(2) ?? new Uint8Array());
  }

  /** A map from text to messages, which are left undecoded. */
  map(number: number): ReadonlyMap<string, Uint8Array> {
    const map =
      this.#maps?.get(number) ??
      new Map(this.messages(number).map((entry) => [entry.text(1) ?? "", entry.bytes(2) ?? new Uint8Array()]));
    this.#maps = (this.#maps ?? new Map()).set(number, map);
    return map;
  }
}
