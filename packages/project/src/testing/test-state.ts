import type { InputValue, Module, Variable } from "@terrace/config";
import type { ExpectedFailure, RunBlock } from "@terrace/config/internal";
import type { Trial } from "@terrace/engine/internal";
import type { Plan } from "@terrace/plan";
import { type JournalRecord, State } from "@terrace/state";
import { EPHEMERAL, mark, SENSITIVE, type Value } from "@terrace/values";
import type { Session } from "../call/session.ts";
import { type Note, StoredState } from "./stored-states.ts";

/** The run that last applied to a state, with what it was given. Cleanup uses the same. */
export interface LastApply {
  readonly run: RunBlock;
  readonly module: Module;
  readonly inputs: ReadonlyMap<string, InputValue>;
  readonly settings: ReadonlyMap<string, Value>;
  /** The outputs of the runs that it read. */
  readonly outputs: ReadonlyMap<string, Value>;
}

const marksOf = (variable: Variable | undefined): number =>
  variable?.ephemeral ? EPHEMERAL : variable?.sensitive ? SENSITIVE : 0;

/** The objects of a state that a destroy has to deal with. */
export const objectsIn = (state: State): { instance: string; deposed?: string }[] =>
  [...state.instances]
    .filter(([, { address }]) => address.mode === "managed")
    .flatMap(([instance, { current, deposed }]) => [
      ...(current ? [{ instance }] : []),
      ...Array.from(deposed.keys(), (key) => ({ instance, deposed: key })),
    ])
    .sort((a, b) => (a.instance < b.instance ? -1 : 1));

/** One of a test file's states. It stays in memory until a real object is about to enter it. */
export class TestState {
  state = new State();
  last: LastApply | undefined;
  stored: StoredState | undefined;
  /** Higher for the state whose last run comes later. */
  order = 0;
  /** The instances that a real provider made. */
  readonly real = new Set<string>();
  readonly #session: Session;
  readonly #path: string;

  constructor(session: Session, path: string) {
    this.#session = session;
    this.#path = path;
  }

  /** A run starts on it. */
  async enter(order: number): Promise<void> {
    this.order = order;
    if (this.last) await this.stored?.saveNote(this.#note(this.last));
  }

  /** A plan is about to be applied. */
  async prepare(last: LastApply, realAdditions: readonly string[]): Promise<void> {
    for (const name of realAdditions) this.real.add(name);
    if (this.real.size > 0) this.stored ??= await StoredState.create(this.#session);
    await this.stored?.saveNote(this.#note(last));
    this.last = last;
  }

  /** Throws only before any object is touched. */
  async apply(trial: Trial, plan: Plan, inputs: LastApply["inputs"], expected: readonly ExpectedFailure[]) {
    const store = this.stored?.store;
    await store?.save(plan.priorState);
    const record = store && ((entry: JournalRecord) => store.record(entry));
    const { state, diagnostics, missing } = await trial.apply({ plan, inputs, record }, expected);
    this.state = state;
    for (const name of this.real) if (!state.instances.has(name)) this.real.delete(name);
    const unsaved = await store?.save(state).catch((thrown) => this.#session.diagnosticsOf(thrown));
    return { diagnostics: [...diagnostics, ...(unsaved ?? [])], missing };
  }

  #note({ run, module, inputs, outputs }: LastApply): Note {
    const values = new Map(
      [...inputs].map(([name, { value }]) => [name, mark(value, marksOf(module.variables.get(name)))]),
    );
    return { path: this.#path, run: run.name, order: this.order, inputs: values, outputs, real: this.real };
  }
}
