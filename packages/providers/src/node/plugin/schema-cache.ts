import type { Cache } from "../cache.ts";
import type { Plugin } from "./launch.ts";
import { encodeMessage, Message } from "./message.ts";
import { methodName } from "./methods.ts";
import { StatusError, UNIMPLEMENTED } from "./transport.ts";
import { type PluginSchema, readSchema } from "./wire-schema.ts";
import { readDiagnostics } from "./wire-values.ts";

const KIND = "schemas-v1";
const NOTHING = new Uint8Array();

/** The schema that a provider with this key gave before. */
export function cachedSchema(cache: Cache, key: string): PluginSchema | undefined {
  const bytes = cache.read(KIND, key);
  if (!bytes) return undefined;
  const entry = new Message(bytes);
  const [reply, identityReply] = [entry.message(2), entry.message(3)];
  return reply && identityReply && readSchema(entry.integer(1) === 5 ? 5 : 6, reply, identityReply);
}

export const requestSchema = (plugin: Plugin): Promise<Uint8Array> =>
  plugin.call(methodName(plugin.protocol, "GetProviderSchema"), NOTHING);

const requestIdentitySchemas = (plugin: Plugin): Promise<Uint8Array> =>
  plugin.call("GetResourceIdentitySchemas", NOTHING).catch((thrown) => {
    if (thrown instanceof StatusError && thrown.status === UNIMPLEMENTED) return NOTHING;
    throw thrown;
  });

/** Asks a provider for its schema, and keeps the replies as they came. */
export async function fetchSchema(plugin: Plugin, cache: Cache, key: string): Promise<PluginSchema> {
  const schemaBytes = await requestSchema(plugin);
  const identityBytes = await requestIdentitySchemas(plugin);
  const [reply, identityReply] = [new Message(schemaBytes), new Message(identityBytes)];
  const problem = [...readDiagnostics(reply, 4), ...readDiagnostics(identityReply, 2)].find(
    ({ severity }) => severity === "error",
  );
  if (problem) throw new Error(`${problem.summary}: ${problem.detail}`);
  const schema = readSchema(plugin.protocol, reply, identityReply);
  cache.write(KIND, key, encodeMessage({ 1: plugin.protocol, 2: schemaBytes, 3: identityBytes }));
  return schema;
}
