import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { LANGUAGE_VERSION } from "@terrace/addrs";
import { readIfPresent, writePrivateFile } from "@terrace/system";
import {
  isMapping,
  isSequence,
  JsonNumber,
  Numbers,
  parseJson,
  RawJson,
  stringifyJson,
  type Value,
} from "@terrace/values";
import { failure } from "../call/failure.ts";
import type { Session } from "../call/session.ts";

/** A backend's type and its settings, as compact JSON text. */
export interface BackendChoice {
  readonly type: string;
  readonly settings: string;
}

/** What `init` chose, with the hash of the block alone: the settings may also come from `-backend-config`. */
export interface BackendRecord extends BackendChoice {
  readonly hash: number;
}

const pathOf = (session: Session): string => join(session.dataDirectory, "terraform.tfstate");

export function readBackendRecord(session: Session): BackendRecord | undefined {
  const text = readIfPresent(session.onDisk(pathOf(session)))?.toString();
  if (!text?.trim()) return undefined;
  try {
    const backend = (parseJson(text) as Map<string, unknown>).get("backend");
    if (!(backend instanceof Map) || !backend.get("type")) return undefined;
    const hash: unknown = backend.get("hash");
    return {
      type: String(backend.get("type")),
      settings: stringifyJson(backend.get("config") ?? {}),
      hash: hash instanceof JsonNumber ? Number(hash.text) : 0,
    };
  } catch {
    throw failure(
      "Invalid backend record",
      `${pathOf(session)} is damaged. Run "terrace init -reconfigure" to replace it.`,
    );
  }
}

/** Writes the record in Terraform's form, so that either program can go on in this directory. */
export function writeBackendRecord(session: Session, record: BackendRecord | undefined): void {
  const path = session.onDisk(pathOf(session));
  if (!record) {
    rmSync(path, { force: true });
    return;
  }
  const backend = { type: record.type, config: new RawJson(record.settings), hash: record.hash };
  mkdirSync(session.onDisk(session.dataDirectory), { recursive: true });
  writePrivateFile(path, stringifyJson({ version: 3, terraform_version: LANGUAGE_VERSION, backend }, "  "));
}

function hashText(value: Value): string {
  const members = (values: Iterable<Value>): string => [...values].map((member) => `${hashText(member)};`).join("");
  if (value.kind === "string") return JSON.stringify(value.value);
  if (value.kind === "number") return Numbers.format(value.value);
  if (value.kind === "bool") return value.value ? "T" : "F";
  if (isSequence(value)) return value.kind === "tuple" ? `<${members(value.items)}>` : `[${members(value.items)}]`;
  if (!isMapping(value)) return "~";
  if (value.kind === "object") return `<${members(value.entries.values())}>`;
  return `{${[...value.entries].map(([key, member]) => `${JSON.stringify(key)}:${hashText(member)};`).join("")}}`;
}

/** The number that Terraform records for a backend block. */
export const hashOfBlock = (type: string, settings: Value): number =>
  process.getBuiltinModule("node:zlib").crc32(`<${JSON.stringify(type)};${hashText(settings)};>`);
