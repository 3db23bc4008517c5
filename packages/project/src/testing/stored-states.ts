/**
 * A test state that has real objects is kept in a folder of its own under the data directory, through the journalled store.
 * Beside it lies a note of the run that last applied to it, so that another process can destroy the objects as that run
 * would have. The note is a state file too, whose outputs are its fields: so it is typed, written whole and encrypted.
 * The state's lock is held for as long as its test runs, which tells a leftover from a neighbour's live state.
 */
import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { posix } from "node:path";
import { localBackend, type StateStore } from "@terrace/backends";
import type { Diagnostic } from "@terrace/diagnostics";
import { State } from "@terrace/state";
import {
  deepMarks,
  EPHEMERAL,
  isMapping,
  isSequence,
  isWhollyKnown,
  mark,
  Numbers,
  SENSITIVE,
  unmarkDeep,
  Value,
} from "@terrace/values";
import type { Session } from "../call/session.ts";
import { cipherFor } from "../state/encryption.ts";

const [STATE, NOTE] = ["terraform.tfstate", "run.tfstate"];

/** What a destroy needs to know of the last run that applied. Nothing ephemeral is kept. */
export interface Note {
  readonly path: string;
  readonly run: string;
  /** States are destroyed from the highest down. */
  readonly order: number;
  readonly inputs: ReadonlyMap<string, Value>;
  /** The outputs of the runs that it read, by run. */
  readonly outputs: ReadonlyMap<string, Value>;
  /** The instances that a real provider made. */
  readonly real: ReadonlySet<string>;
}

const isStorable = ([, value]: readonly [string, Value]): boolean =>
  isWhollyKnown(value) && !(deepMarks(value) & EPHEMERAL);

function stateOfNote({ path, run, order, inputs, outputs, real }: Note): State {
  const state = new State();
  const set = (name: string, value: Value) =>
    state.outputs.set(name, { value: unmarkDeep(value), sensitive: deepMarks(value) !== 0 });
  set("path", Value.string(path));
  set("run", Value.string(run));
  set("order", Value.number(order));
  set("real", Value.tuple([...real].map(Value.string)));
  // A null output is not stored, so each value has a wrapper.
  for (const [name, value] of [...inputs].filter(isStorable)) set(`var.${name}`, Value.tuple([value]));
  for (const [name, all] of outputs)
    if (isMapping(all)) set(`run.${name}`, Value.tuple([Value.object([...all.entries].filter(isStorable))]));
  return state;
}

function noteOfState({ outputs }: State): Note {
  const textOf = (value: Value | undefined): string => (value?.kind === "string" ? value.value : "");
  const itemsOf = (value: Value | undefined): readonly Value[] => (value && isSequence(value) ? value.items : []);
  const under = (prefix: string): Map<string, Value> =>
    new Map(
      [...outputs].flatMap(([name, { value, sensitive }]) =>
        (name.startsWith(prefix) ? itemsOf(value) : []).map((item) => [
          name.slice(prefix.length),
          mark(item, sensitive ? SENSITIVE : 0),
        ]),
      ),
    );
  const order = outputs.get("order")?.value;
  return {
    path: textOf(outputs.get("path")?.value),
    run: textOf(outputs.get("run")?.value),
    order: order?.kind === "number" ? Numbers.toFloat(order.value) : 0,
    inputs: under("var."),
    outputs: under("run."),
    real: new Set(itemsOf(outputs.get("real")?.value).map(textOf)),
  };
}

/** One locked folder. */
export class StoredState {
  readonly store: StateStore;
  /** As users see it. */
  readonly file: string;
  readonly #notes: StateStore;
  readonly #folder: string;

  private constructor(session: Session, folder: string, open: (path: string) => StateStore) {
    this.file = posix.join(folder, STATE);
    this.store = open(this.file);
    this.#notes = open(posix.join(folder, NOTE));
    this.#folder = session.onDisk(folder);
  }

  static async #at(session: Session, name: string): Promise<StoredState> {
    const settings = { backup: "-", cipher: await cipherFor(session, "state"), ...session.surroundings };
    const open = (state: string) => localBackend({ state, ...settings }).store("default");
    return new StoredState(session, posix.join(session.dataDirectory, "test", name), open);
  }

  static async create(session: Session): Promise<StoredState> {
    const stored = await StoredState.#at(session, randomBytes(6).toString("hex"));
    mkdirSync(stored.#folder, { recursive: true, mode: 0o700 });
    await stored.#lock();
    await stored.store.read();
    await stored.#notes.read();
    return stored;
  }

  /** The folders that no running test holds, locked. */
  static async abandoned(session: Session): Promise<StoredState[]> {
    const parent = session.onDisk(posix.join(session.dataDirectory, "test"));
    const names = existsSync(parent)
      ? readdirSync(parent).filter((name) => existsSync(`${parent}/${name}/${NOTE}`))
      : [];
    const found: StoredState[] = [];
    for (const name of names) {
      const stored = await StoredState.#at(session, name);
      await stored.#lock().then(
        () => found.push(stored),
        () => stored.release(),
      );
    }
    return found;
  }

  async read(): Promise<{ state: State; note: Note; diagnostics: readonly Diagnostic[] }> {
    const { state, diagnostics } = await this.store.read();
    return { state, diagnostics, note: noteOfState((await this.#notes.read()).state) };
  }

  saveNote(note: Note): Promise<void> {
    return this.#notes.save(stateOfNote(note));
  }

  async release(): Promise<void> {
    await this.#notes.unlock();
    await this.store.unlock();
  }

  /** The note goes first, so that nobody takes the rest for a leftover. */
  async remove(): Promise<void> {
    await this.#notes.unlock();
    rmSync(`${this.#folder}/${NOTE}`, { force: true });
    await this.store.unlock();
    rmSync(this.#folder, { recursive: true, force: true });
  }

  #lock(): Promise<void> {
    return this.store.lock({ operation: "OperationTypeApply", timeoutMs: 0 });
  }
}
