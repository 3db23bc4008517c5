import { formatResourceInstance } from "@terrace/addrs";
import { ResourceDecoder } from "./decode-resource.ts";
import { encodeResource } from "./encode-resource.ts";
import { JsonReader } from "./json-reader.ts";
import type { State, StoredInstance } from "./state.ts";

/** A provider is about to be asked to change an object. */
export interface Intent {
  readonly kind: "intent";
  readonly address: string;
  readonly action: "create" | "update" | "delete";
}

/** One step of an apply. An instance replaces the state's entry; it and `abandoned` each close the address's intent. */
export type JournalRecord =
  | Intent
  | { readonly kind: "instance"; readonly instance: StoredInstance }
  | { readonly kind: "abandoned"; readonly address: string };

/** A record as one line of JSON. An instance has the form of an entry in a state's `resources`. */
export function encodeRecord(record: JournalRecord): string {
  if (record.kind === "intent") return JSON.stringify({ [record.action]: record.address });
  if (record.kind === "abandoned") return JSON.stringify({ abandoned: record.address });
  const { address, current, deposed } = record.instance;
  if (!current && deposed.size === 0) return JSON.stringify({ removed: formatResourceInstance(address) });
  return `{"resource":${encodeResource([record.instance])}}`;
}

/** A state with records played over it, and the intents that are still open. */
export class Replay {
  readonly state: State;
  readonly open = new Map<string, Intent>();
  readonly #decoder = new ResourceDecoder();

  /** Changes `state` as records come. */
  constructor(state: State) {
    this.state = state;
  }

  play(record: JournalRecord): void {
    if (record.kind === "intent") this.open.set(record.address, record);
    else if (record.kind === "abandoned") this.open.delete(record.address);
    else {
      this.open.delete(formatResourceInstance(record.instance.address));
      this.state.put(record.instance);
    }
  }

  /** Plays what `encodeRecord` wrote. Throws an `Error` if the line is anything else. */
  playLine(line: string): void {
    const reader = new JsonReader(line);
    reader.fields((name) => {
      if (name === "resource") {
        for (const instance of this.#decoder.read(reader)) this.play({ kind: "instance", instance });
        return;
      }
      const address = reader.string();
      if (name === "create" || name === "update" || name === "delete") {
        this.play({ kind: "intent", address, action: name });
        return;
      }
      if (name === "removed") this.state.remove(address);
      else if (name !== "abandoned") reader.fail("a record is of an unknown kind");
      this.open.delete(address);
    });
    reader.end();
  }
}
