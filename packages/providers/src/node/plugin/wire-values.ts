import type { ResourceSchema } from "@terrace/schema";
import { decodeMsgpack, encodeMsgpack, type Path, parseJson, type Type, Value, valueFromJson } from "@terrace/values";
import type { ProviderDiagnostic, StoredAttributes } from "../../provider.ts";
import { asBuffer, type Fields, type Message } from "./message.ts";

export const writeValue = (value: Value, type: Type): Fields => ({ 1: encodeMsgpack(value, type) });

/** Reads a `DynamicValue`. An absent one is null. */
export function readValue(message: Message | undefined, type: Type): Value {
  const msgpack = message?.bytes(1);
  if (msgpack?.length) return decodeMsgpack(msgpack, type);
  const json = message?.text(2);
  return json ? valueFromJson(parseJson(json), type) : Value.null(type);
}

export const writeIdentity = (identity: Value | undefined, schema: ResourceSchema): Fields | undefined =>
  identity && identity.kind !== "null" && schema.identity
    ? { 1: writeValue(identity, schema.identity.type) }
    : undefined;

export function readIdentity(message: Message | undefined, schema: ResourceSchema): Value | undefined {
  const identity = message && schema.identity && readValue(message.message(1), schema.identity.type);
  return identity?.kind === "null" ? undefined : identity;
}

export const writePrivate = (base64: string | undefined): Uint8Array | undefined =>
  base64 ? Buffer.from(base64, "base64") : undefined;

export const readPrivate = (bytes: Uint8Array | undefined): string | undefined =>
  bytes?.length ? asBuffer(bytes).toString("base64") : undefined;

export const writeRawState = ({ attributes, flatAttributes }: StoredAttributes): Fields =>
  flatAttributes ? { 2: Array.from(flatAttributes, ([key, value]) => ({ 1: key, 2: value })) } : { 1: attributes };

export const readTime = (message: Message | undefined): Date | undefined =>
  message && new Date((message.integer(1) ?? 0) * 1000 + (message.integer(2) ?? 0) / 1e6);

/** A step into a set has no selector, and ends the path. */
export function readPath(message: Message): Path {
  const path: (string | number)[] = [];
  for (const step of message.messages(1)) {
    const key = step.text(1) ?? step.text(2) ?? step.integer(3);
    if (key === undefined) break;
    path.push(key);
  }
  return path;
}

const WARNING = 2;

export const readDiagnostics = (reply: Message, field: number): ProviderDiagnostic[] =>
  reply.messages(field).map((diagnostic) => {
    const path = diagnostic.message(4);
    return {
      severity: diagnostic.integer(1) === WARNING ? "warning" : "error",
      summary: diagnostic.text(2) ?? "",
      detail: diagnostic.text(3) ?? "",
      path: path && readPath(path),
    };
  });
