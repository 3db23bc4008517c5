import { formatResourceInstance } from "@terrace/addrs";
import type { CreateFirst } from "@terrace/graph";
import type { ActionInvocation, Plan, ResourceChange } from "@terrace/plan";
import type { Value } from "@terrace/values";
import { isFiltered } from "../order/filters.ts";
import type { Cell } from "../order/steps.ts";
import { Ephemerals } from "../resources/ephemerals.ts";
import { type Holdings, holdingsOf } from "../resources/existing.ts";
import { idOf } from "../resources/objects.ts";
import type { Site } from "../resources/sites.ts";
import type { Run } from "../run/run.ts";
import type { Ledger } from "./ledger.ts";

/** What one apply has done so far. */
export class Applier {
  readonly run: Run;
  readonly plan: Plan;
  readonly ledger: Ledger;
  readonly ephemerals: Ephemerals;
  /** The plan's changes to current objects, by address. */
  readonly changes: ReadonlyMap<string, ResourceChange>;
  /** Changes whose create, update or read has succeeded. */
  readonly made = new Set<ResourceChange>();
  /** The same, and those of which only a postcondition has failed. */
  readonly carriedOut = new Set<ResourceChange>();
  /** Invocations that have begun. */
  readonly invoked = new Set<ActionInvocation>();
  /** Changes whose deletion has succeeded. */
  readonly deleted = new Set<ResourceChange>();
  /** The key under which a replacement has set its old object aside. */
  readonly deposedKeys = new Map<ResourceChange, string>();

  /** By the whole configuration, whatever `-target` leaves out. The state keeps it for the day a block is removed. */
  readonly createFirst: CreateFirst;
  /** The instances whose own steps are still to come. */
  readonly sites = new Map<ResourceChange, Site>();
  readonly failedCells = new Set<Cell>();
  /** False in a destroy and under `-invoke`, where the configuration's instances are evaluated but not made. */
  readonly wantsInstances: boolean;
  /** The plan has a change for every instance that the configuration asks for. */
  readonly coversAll: boolean;
  /** Under `-target` or `-exclude`, the objects that references see. */
  readonly holdings: Holdings | undefined;

  constructor(run: Run, plan: Plan, ledger: Ledger, { wantsInstances }: Pick<Applier, "wantsInstances">) {
    this.run = run;
    this.plan = plan;
    this.ledger = ledger;
    this.createFirst = run.program.createFirstIn(run.program.graph);
    this.wantsInstances = wantsInstances;
    this.coversAll = wantsInstances && plan.complete;
    const state = plan.priorState;
    const hasChange = (name: string): boolean => this.changes.has(name);
    // The plan has already refused what it could not do. An output that it left out must not stop the apply.
    const isPartial = (wantsInstances && isFiltered(plan)) || plan.invoke !== undefined;
    this.holdings = isPartial
      ? holdingsOf(state.instances.values(), { state, hasChange, missing: "unknown" })
      : undefined;
    this.ephemerals = new Ephemerals(run);
    const current = plan.changes.filter(({ deposed }) => deposed === undefined);
    this.changes = new Map(current.map((change) => [formatResourceInstance(change.address), change]));
  }

  /** The last step before a provider's call. A provider that was told to stop would not stop a call made after that. */
  async intend(change: ResourceChange, action: "create" | "update" | "delete"): Promise<void> {
    await this.ledger.intend(change, action);
    if (!this.run.environment.signal?.aborted) return;
    await this.ledger.abandon(change);
    this.run.haltIfInterrupted();
  }

  /** Tells the user when a step starts and how it ends. */
  async announce(
    { address, before }: ResourceChange,
    action: "create" | "update" | "delete" | "forget",
    deposed: string | undefined,
    work: () => Promise<Value | undefined>,
  ): Promise<Value | undefined> {
    this.run.haltIfInterrupted();
    this.run.emit({
      kind: "apply-start",
      address,
      deposed,
      action,
      id: action === "create" ? undefined : idOf(before),
    });
    try {
      const value = await work();
      this.run.emit({ kind: "apply-complete", address, deposed, action, id: value && idOf(value) });
      return value;
    } catch (thrown) {
      this.run.emit({ kind: "apply-errored", address, deposed, action });
      throw thrown;
    }
  }
}
