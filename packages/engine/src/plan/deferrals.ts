/**
 * Deferral lets a plan go ahead although some `count`, `for_each` or provider setting is not known yet.
 *
 * A block with unknown keys gets one placeholder instance, `a[*]`, whose value is unknown, and is *held up*. So is a
 * provider with an unknown setting. The walk visits a node after all that it needs, so a holdup only has to look one
 * edge back to reach everything downstream. A resource that is held up is evaluated, to show what is known of it, but
 * no provider is asked and no change is recorded.
 *
 *   resource "a" "x" {}                          planned
 *   resource "b" "y" { count = length(a.x.ips) } deferred: its keys are unknown
 *   resource "c" "z" { ids = b.y[*].id }         deferred: it needs b.y
 *
 * Applying that plan makes `a.x.ips` known, and the next round plans the other two.
 *
 * The invariant: nothing that a deferred object uses or may turn out to be is touched. Stored instances under unknown
 * keys are not orphans, and a deletion waits while any deferred object still depends on what it would delete.
 *
 * Rejected: planning the dependents of a deferred block with unknown values. The plan would promise changes that its
 * own apply cannot make.
 */
import { formatModuleInstance, formatResourceInstance } from "@terrace/addrs";
import { textOf } from "@terrace/diagnostics";
import type { DeferredChange, ResourceChange } from "@terrace/plan";
import { impliedType, plannedDataValue, withoutWriteOnly } from "@terrace/schema";
import { compareStrings, unmarkDeep, Value } from "@terrace/values";
import { describeNode, type Node } from "../program/nodes.ts";
import { evaluateArguments, schemaOf } from "../resources/arguments.ts";
import { sensitiveIn, storedValue, withSensitivity } from "../resources/objects.ts";
import type { Site } from "../resources/sites.ts";
import type { Run } from "../run/run.ts";
import type { Planner } from "./planner.ts";

/** Why something is put off. */
export type Holdup = Pick<DeferredChange, "reason" | "waitsFor">;

const unknownKeys = (node: Node): Holdup => {
  const repetition =
    node.kind === "resource" || node.kind === "action" ? node.block.repetition : node.tree.call?.repetition;
  const expression = repetition ? ` = ${textOf(repetition.expression).replace(/\s+/g, " ")}` : "";
  return { reason: "instance_count_unknown", waitsFor: `${describeNode(node)}'s ${repetition?.kind}${expression}` };
};

/** What a plan puts off until a later round. A holdup passes along the graph's edges to everything downstream. */
export class Deferrals {
  readonly changes: DeferredChange[] = [];
  /** Addresses of resource blocks with at least one instance put off. */
  readonly blocks = new Set<string>();
  readonly #holdups = new Map<Node, Holdup>();

  /** What keeps a node waiting, given the nodes before it. */
  upstreamOf(run: Run, node: Node): Holdup | undefined {
    if (this.#holdups.size === 0) return undefined;
    const edges = run.program.graph.edgesFrom(node).filter(({ to }) => this.#holdups.has(to));
    const direct = edges.find(({ to }) => to.kind === "expand" || to.kind === "provider") ?? edges[0];
    const holdup = direct && this.#holdups.get(direct.to);
    if (!holdup) return undefined;
    const isOwn =
      direct.to.kind === "provider" ||
      (direct.to.kind === "expand" && direct.range === undefined && node.kind !== "close");
    if (isOwn) return holdup;
    return { reason: "deferred_prereq", waitsFor: direct.to.kind === "resource" ? direct.to.address : holdup.waitsFor };
  }

  of(node: Node): Holdup | undefined {
    return this.#holdups.get(node);
  }

  /** Call it once a node other than a resource has been evaluated. */
  noteValueNode(run: Run, node: Node): void {
    let holdup = this.upstreamOf(run, node);
    if (node.kind === "expand" && run.framesOf(node.tree).some(({ instance }) => instance.placeholder))
      holdup = unknownKeys(node);
    if (
      node.kind === "action" &&
      run.framesOf(node.tree).some(({ expansions }) => expansions.get(node.key)?.kind === "unknown")
    )
      holdup = unknownKeys(node);
    if (node.kind === "provider" && !run.providers.isKnown(node)) {
      holdup = { reason: "provider_config_unknown", waitsFor: `the configuration of ${describeNode(node)}` };
    }
    if (holdup) this.#holdups.set(node, holdup);
  }

  /** Puts an instance off, and gives the unknown that stands for it. */
  async defer(planner: Planner, site: Site, upstream: Holdup | undefined): Promise<Value> {
    const { node, scope, name, address } = site;
    const holdup = scope.instance.placeholder || !upstream ? unknownKeys(node) : upstream;
    this.#holdups.set(node, holdup);
    this.blocks.add(node.address);
    const schema = schemaOf(site);
    const config = await evaluateArguments(site);
    const stored =
      address.mode === "managed" && !site.placeholder ? planner.prior.instances.get(name)?.current : undefined;
    if (node.provider && address.mode !== "ephemeral") {
      this.changes.push({
        address: name,
        module: scope.frame.prefix.slice(0, -1),
        resource: { mode: address.mode, type: address.type, name: address.name },
        provider: scope.run.program.storedNameOf(node.provider),
        ...holdup,
        action: address.mode === "data" ? "read" : stored ? "update" : "create",
        before: stored ? storedValue(node.schema, stored) : Value.null(impliedType(schema)),
        after: withSensitivity(
          schema,
          withoutWriteOnly(schema, plannedDataValue(schema, unmarkDeep(config))),
          sensitiveIn(config),
        ),
      });
    }
    return Value.unknown(impliedType(schema));
  }

  /** Puts off the deletion of an object, whose value may be unknown because it was never read. */
  deferDeletion(change: Pick<ResourceChange, "address" | "provider" | "before" | "after">, holdup: Holdup): void {
    const { address, provider, before, after } = change;
    const { mode, type, name, module } = address;
    const place = {
      address: formatResourceInstance(address),
      module: formatModuleInstance(module),
      resource: { mode, type, name },
    };
    this.changes.push({ ...place, provider, ...holdup, action: "delete", before, after });
  }

  /** Holds back every deletion of something that an object still in waiting depended on when it was last applied. */
  holdBackDeletions({ changes, stored }: Planner): void {
    const waiting = new Set(this.blocks);
    for (const user of waiting) {
      const objects = (stored.get(user) ?? []).flatMap(({ current, deposed }) => [
        ...(current ? [current] : []),
        ...deposed.values(),
      ]);
      for (const block of new Set(objects.flatMap(({ dependencies }) => dependencies))) {
        const planned = changes.get(block) ?? [];
        const deletions = planned.filter(({ action }) => action === "delete");
        if (deletions.length === 0) continue;
        for (const deletion of deletions) this.deferDeletion(deletion, { reason: "deferred_prereq", waitsFor: user });
        changes.set(
          block,
          planned.filter(({ action }) => action !== "delete"),
        );
        waiting.add(block);
      }
    }
    this.changes.sort((a, b) => compareStrings(a.address, b.address));
  }
}
