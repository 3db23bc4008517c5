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

export const encodeMessage = (fields: Fields): Uint8Array => writeFields(new BinaryWriter(), fields).finish();

export const asBuffer = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

/** A received protobuf message. Only its top level is split; inner messages stay bytes until they are asked for. */
export class Message {
  readonly #fields = new Map<number, (Uint8Array | number)[]>();

  constructor(bytes: Uint8Array) {
    const reader = new BinaryReader(bytes);
    while (reader.pos < reader.len) {
      const [number, wireType] = reader.tag();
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
    return (this.#fields.get(number) ?? []).flatMap((field) => (typeof field === "object" ? new Message(field) : []));
  }

  /** A map from text to messages, which are left undecoded. */
  map(number: number): Map<string, Uint8Array> {
    return new Map(this.messages(number).map((entry) => [entry.text(1) ?? "", entry.bytes(2) ?? new Uint8Array()]));
  }
}
