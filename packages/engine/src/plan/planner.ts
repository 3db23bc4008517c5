import { formatResourceInstance, type ResourceInstance } from "@terrace/addrs";
import { blockOf } from "@terrace/addrs/internal";
import { chainLengths } from "@terrace/graph/internal";
import type { ResourceChange } from "@terrace/plan";
import type { ProviderObject } from "@terrace/providers";
import type { MoveResults, State, StoredInstance, StoredObject } from "@terrace/state";
import { identical } from "@terrace/values";
import { append, groupBy } from "../grouping.ts";
import type { Selection } from "../order/selection.ts";
import type { Node } from "../program/nodes.ts";
import type { ResourceClient } from "../resources/client.ts";
import { Ephemerals } from "../resources/ephemerals.ts";
import type { ImportRequest } from "../resources/imports.ts";
import { holdsAlready, idOf, toStored, withObject } from "../resources/objects.ts";
import type { Run } from "../run/run.ts";
import { Deferrals } from "./deferrals.ts";
import type { PlanMode } from "./plan-mode.ts";
import type { Settings } from "./request.ts";

/** What one plan has found out so far. */
export class Planner {
  readonly run: Run;
  readonly mode: PlanMode;
  readonly settings: Settings;
  readonly selection: Selection;
  /** Starts as the stored state after moves, and takes in what refreshes, imports and reads find. */
  readonly prior: State;
  /** The state's instances when the walk began, by block address. */
  readonly stored: ReadonlyMap<string, readonly StoredInstance[]>;
  /** The managed blocks that the state has and the configuration does not. */
  readonly undeclared: readonly string[];
  /** By block address. */
  readonly changes = new Map<string, ResourceChange[]>();
  /** What the refresh found changed, and as "no-op" what has only moved. */
  readonly drift: ResourceChange[] = [];
  /** By the address that they import to. Each is taken out when its instance is planned. */
  readonly imports = new Map<string, ImportRequest>();
  readonly deferrals = new Deferrals();
  readonly ephemerals: Ephemerals;
  /** In a refresh, the blocks with the longest chain of reads behind them go first. One at a time, that gains nothing. */
  readonly ranks: ReadonlyMap<Node, number> | undefined;
  readonly #previous: ReadonlyMap<string, ResourceInstance>;

  constructor(
    {
      settings,
      selection,
      prior,
      previous,
    }: Pick<Planner, "settings" | "selection" | "prior"> & Pick<MoveResults, "previous">,
    modeOf: (planner: Planner) => PlanMode,
    runIn: (mode: PlanMode) => Run,
  ) {
    this.settings = settings;
    this.mode = modeOf(this);
    const run = runIn(this.mode);
    this.run = run;
    this.selection = selection;
    this.prior = prior;
    this.stored = groupBy(prior.instances.values(), ({ address }) => blockOf(address));
    this.undeclared = [...this.stored]
      .filter(([block, [first]]) => first?.address.mode === "managed" && !run.program.resources.has(block))
      .map(([block]) => block);
    this.ephemerals = new Ephemerals(run);
    const isRead = (node: Node): boolean => node.kind === "resource" && this.stored.has(node.address);
    const refreshes = settings.refresh && this.stored.size > 0;
    this.ranks = refreshes && run.parallelism > 1 ? chainLengths(selection.graph, isRead) : undefined;
    this.#previous = previous;
  }

  /** Where an instance was before this plan moved it. */
  movedFrom(address: ResourceInstance): ResourceInstance | undefined {
    return this.#previous.size > 0 ? this.#previous.get(formatResourceInstance(address)) : undefined;
  }

  record(block: string, change: ResourceChange): void {
    append(this.changes, block, change);
  }

  /** Replaces or removes one object of the prior state. */
  store(
    client: ResourceClient,
    address: ResourceInstance,
    deposedKey: string | undefined,
    object: StoredObject | undefined,
  ): void {
    this.prior.put(
      withObject(
        this.prior.instances.get(formatResourceInstance(address)),
        { address, provider: client.config },
        deposedKey,
        object,
      ),
    );
  }

  /** Brings a stored object up to today's schema and, if asked, up to date. Its value is null if it is gone. */
  async refresh(
    client: ResourceClient,
    instance: StoredInstance,
    deposed: string | undefined,
    read: boolean,
  ): Promise<ProviderObject> {
    const { address, provider } = instance;
    const stored = deposed === undefined ? instance.current : instance.deposed.get(deposed);
    if (!stored) return client.absent;
    const previousAddress = this.movedFrom(address);
    const fromType = previousAddress?.type ?? address.type;
    const before = await (fromType === address.type
      ? client.upgrade(stored)
      : client.adopt(stored, { type: fromType, provider: provider.provider }));
    let after = before;
    if (read) {
      this.run.emit({ kind: "refresh-start", address, deposed, id: idOf(before.value) });
      after = await client.read(before);
      this.run.emit({ kind: "refresh-complete", address, deposed, id: idOf(after.value) });
    }
    const gone = after.value.kind === "null";
    const object = gone ? undefined : toStored(client.schema, after, stored);
    const entry = this.prior.instances.get(formatResourceInstance(address));
    const isStored = deposed === undefined && object && entry && holdsAlready(entry, client.config, object);
    if (!isStored) this.store(client, address, deposed, object);
    const action = gone ? "delete" : identical(before.value, after.value) ? "no-op" : "update";
    if (deposed === undefined && (action !== "no-op" || previousAddress)) {
      const values = {
        before: before.value,
        after: after.value,
        beforeIdentity: before.identity,
        afterIdentity: after.identity,
      };
      this.drift.push({
        address,
        previousAddress,
        provider: client.config,
        action,
        ...values,
        replacePaths: [],
        createBeforeDestroy: false,
      });
    }
    return after;
  }
}
