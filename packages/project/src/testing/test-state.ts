import { formatResourceInstance, type ResourceInstance } from "@terrace/addrs";
import type { InputValue, Module, Variable } from "@terrace/config";
import type { ExpectedFailure, RunBlock } from "@terrace/config/internal";
import type { Trial } from "@terrace/engine/internal";
import type { Plan } from "@terrace/plan";
import { type JournalRecord, State, type StoredInstance } from "@terrace/state";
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

/** How a run's mocks and overrides bear on its plan. */
export interface Faking {
  /** Whether the object would be changed only in pretence, by this run or by a cleanup in its manner. */
  isFaked(instance: StoredInstance): boolean;
  /** The instances that the plan makes or imports for real. */
  readonly additions: readonly string[];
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
  /** States with the real objects that a mock or an override has taken over in this one. */
  readonly spared: TestState[] = [];
  readonly #session: Session;
  readonly #path: string;
  #orderOfLast = 0;

  constructor(session: Session, path: string) {
    this.#session = session;
    this.#path = path;
  }

  /** A run starts on it. */
  async enter(order: number): Promise<void> {
    this.order = order;
    if (this.last) await this.stored?.saveNote(this.#note(this.last));
  }

  /**
   * A plan is about to be applied. A mock or an override only pretends to change an object, so the real ones that it takes
   * over are first copied to a state of their own, which is destroyed as the run before would have.
   */
  async prepare(last: LastApply, plan: Plan, { isFaked, additions }: Faking): Promise<void> {
    const isReal = (address: ResourceInstance | undefined) => address && this.real.has(formatResourceInstance(address));
    const moved = plan.changes.filter(({ previousAddress }) => isReal(previousAddress));
    for (const { address } of moved) this.real.add(formatResourceInstance(address));
    await this.#spare([...plan.priorState.instances.values()].filter((one) => isReal(one.address) && isFaked(one)));
    await this.takeBack((one) => !isFaked(one) && this.#holds(one));
    for (const name of additions) this.real.add(name);
    await this.#saveNote(last);
    this.#orderOfLast = this.order;
  }

  /** Puts spared objects in the place of their fakes again, unless a real provider has made others there. */
  async takeBack(isWanted: (instance: StoredInstance) => boolean): Promise<void> {
    for (const spared of this.spared) {
      const back = [...spared.state.instances].filter(([name, one]) => !this.real.has(name) && isWanted(one));
      if (back.length === 0 || !this.last) continue;
      for (const [name, instance] of back) {
        this.#putReal(instance);
        spared.state.remove(name);
      }
      // In this order a kill leaves them in both states, and never in neither.
      await this.#store(this.last);
      await spared.stored?.store.save(spared.state);
    }
  }

  async #spare(instances: readonly StoredInstance[]): Promise<void> {
    if (instances.length === 0 || !this.last) return;
    const spared = new TestState(this.#session, this.#path);
    spared.order = this.#orderOfLast;
    for (const instance of instances) spared.#putReal(instance);
    await spared.#store(this.last);
    this.spared.push(spared);
    for (const name of spared.real) this.real.delete(name);
  }

  #holds({ address, current }: StoredInstance): boolean {
    const here = this.state.instances.get(formatResourceInstance(address))?.current;
    return here !== undefined && here.attributes === current?.attributes;
  }

  #putReal(instance: StoredInstance): void {
    this.state.put(instance);
    this.real.add(formatResourceInstance(instance.address));
  }

  async #store(last: LastApply): Promise<void> {
    await this.#saveNote(last);
    await this.stored?.store.save(this.state);
  }

  async #saveNote(last: LastApply): Promise<void> {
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
