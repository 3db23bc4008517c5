import { BinaryReader } from "@bufbuild/protobuf/wire";
import { digest, type Surroundings } from "@terrace/system";
import { type Cache, NO_CACHE } from "../cache.ts";
import { type Circumstances, circumstancesOf, unreadBy } from "./circumstances.ts";
import type { Protocol } from "./handshake.ts";
import type { Plugin } from "./launch.ts";
import { encodeMessage, Message } from "./message.ts";
import { methodName } from "./methods.ts";
import { StatusError, UNIMPLEMENTED } from "./transport.ts";
import { type PluginSchema, readSchema } from "./wire-schema.ts";
import { readDiagnostics } from "./wire-values.ts";

/** Replies by their digest, so that a large schema is kept once. */
const REPLIES = "schemas-v2";
/** Which reply a package last gave in some steady circumstances. */
const ANSWERS = "schema-answers-v1";
const UNREAD = "unread-variables-v1";
/** Asking for a larger schema takes seconds, which each folder of a repository would pay again. A small one is cheap to ask for. */
const SHARED_FROM_BYTES = 2 ** 20;
const NOTHING = new Uint8Array();

/** An executable that has passed the lock file's check. */
export interface Executable {
  readonly path: string;
  /** Differs whenever the executable does. */
  readonly cacheKey: string;
}

interface Answer extends Pick<Circumstances, "volatile"> {
  readonly reply: string;
  readonly mustBeFetched?: boolean;
}

/** The schema that one executable gave before, in circumstances that it cannot tell from the present ones. */
export class SchemaCache {
  readonly #cache: Cache;
  readonly #executable: Executable;
  readonly #now: Circumstances;
  readonly #keys: { readonly here: string; readonly anywhere: string };

  constructor(cache: Cache, executable: Executable, surroundings: Surroundings) {
    this.#cache = cache;
    this.#executable = executable;
    this.#now = circumstancesOf(surroundings.environment);
    const anywhere = `${executable.cacheKey} ${this.#now.steady}`;
    this.#keys = { here: `${anywhere} ${surroundings.workingDirectory}`, anywhere };
  }

  /** Whether no process should have to be asked for the schema. It is told without reading the schema. */
  get sparesRequest(): boolean {
    return this.#answer()?.mustBeFetched === false;
  }

  read(): PluginSchema | undefined {
    const answer = this.#answer();
    const bytes = answer && this.#cache.read(REPLIES, answer.reply);
    if (!bytes) return undefined;
    const entry = new Message(bytes);
    const [reply, identityReply] = [entry.message(2), entry.message(3)];
    return reply && identityReply && readSchema(entry.integer(1) === 5 ? 5 : 6, reply, identityReply);
  }

  write(protocol: Protocol, schemaBytes: Uint8Array, identityBytes: Uint8Array, mustBeFetched: boolean): void {
    if (this.#cache === NO_CACHE) return;
    // Go writes the entries of a map in another order each time.
    const reply = `${protocol} ${orderlessDigest(schemaBytes)} ${orderlessDigest(identityBytes)}`;
    this.#cache.write(REPLIES, reply, encodeMessage({ 1: protocol, 2: schemaBytes, 3: identityBytes }));
    const key = this.#keys[schemaBytes.length < SHARED_FROM_BYTES ? "here" : "anywhere"];
    const answer: Answer = { reply, mustBeFetched, volatile: this.#now.volatile };
    this.#cache.write(ANSWERS, key, Buffer.from(JSON.stringify(answer)));
  }

  #answer(): Answer | undefined {
    const kept = this.#cache.read(ANSWERS, this.#keys.anywhere) ?? this.#cache.read(ANSWERS, this.#keys.here);
    const answer: Answer | undefined = kept && JSON.parse(kept.toString());
    return answer && this.#holds(answer) ? answer : undefined;
  }

  #holds({ volatile }: Answer): boolean {
    const changed = Object.keys(this.#now.volatile).filter((start) => this.#now.volatile[start] !== volatile[start]);
    if (changed.length === 0) return true;
    // Searching a large program takes a while, so it is done only now, and once.
    const { path, cacheKey } = this.#executable;
    const known = this.#cache.read(UNREAD, cacheKey)?.toString().split(" ");
    const unread = known ?? unreadBy(path);
    if (!known) this.#cache.write(UNREAD, cacheKey, Buffer.from(unread.join(" ")));
    return changed.every((start) => unread.includes(start));
  }
}

/** A digest of a message's fields, whatever their order. */
function orderlessDigest(message: Uint8Array): string {
  const [reader, fields] = [new BinaryReader(message), [] as string[]];
  while (reader.pos < reader.len) {
    const [number, type] = reader.tag();
    fields.push(`${number} ${digest("sha256", reader.skip(type)).toString("hex")}`);
  }
  return digest("sha256", fields.sort().join()).toString("hex");
}

export const requestSchema = (plugin: Plugin): Promise<Uint8Array> =>
  plugin.call(methodName(plugin.protocol, "GetProviderSchema"), NOTHING);

const requestIdentitySchemas = (plugin: Plugin): Promise<Uint8Array> =>
  plugin.call("GetResourceIdentitySchemas", NOTHING).catch((thrown) => {
    if (thrown instanceof StatusError && thrown.status === UNIMPLEMENTED) return NOTHING;
    throw thrown;
  });

/** Asks a provider for its schema, and keeps the replies as they came. */
export async function fetchSchema(plugin: Plugin, cache: SchemaCache | undefined): Promise<PluginSchema> {
  const schemaBytes = await requestSchema(plugin);
  const identityBytes = await requestIdentitySchemas(plugin);
  const [reply, identityReply] = [new Message(schemaBytes), new Message(identityBytes)];
  const problem = [...readDiagnostics(reply, 4), ...readDiagnostics(identityReply, 2)].find(
    ({ severity }) => severity === "error",
  );
  if (problem) throw new Error(`${problem.summary}: ${problem.detail}`);
  const schema = readSchema(plugin.protocol, reply, identityReply);
  cache?.write(plugin.protocol, schemaBytes, identityBytes, schema.mustBeFetched);
  return schema;
}
