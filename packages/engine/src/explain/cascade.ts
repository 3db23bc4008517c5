/**
 * The links between instances. An argument changes because it reads an attribute that changes; that attribute changes because
 * its own argument does, or because its instance is replaced; and so on, until a variable, an edit or something outside.
 */
import { formatResourceInstance } from "@terrace/addrs";
import { blockOf } from "@terrace/addrs/internal";
import { textOf } from "@terrace/diagnostics";
import { isReplacement, type ResourceChange } from "@terrace/plan";
import { isMapping, isWhollyKnown } from "@terrace/values";
import { bind } from "../program/bindings.ts";
import type { Frame } from "../run/frame.ts";
import { type Attribute, argumentsOf, attributeAt, partOf, placeAt } from "../trace/origins.ts";
import { type Difference, differAt, differences, isKey, isUnknownAt, type LoosePath, partAt } from "../trace/paths.ts";
import {
  after,
  type End,
  endingAt,
  type Findings,
  NOTHING,
  type Question,
  type Task,
  united,
} from "../trace/search.ts";
import { traverse } from "../trace/steps.ts";
import { isUnknownPart } from "../trace/tracer.ts";
import { whenKnown } from "../trace/unknowns.ts";
import { added, ChangeTracer, concluded, edited, outside } from "./change-tracer.ts";
import { levelsOf } from "./history.ts";
import { exactPart, holding, insideSets, isNoise, isSet } from "./stored-differences.ts";

/** Differences past this many in one attribute seldom have a further cause. */
const MOST_DIFFERENCES = 10;

const shown = (found: Findings): Findings => ({ ...found, isShown: found.leads.length > 0 });

const at = ({ subject, node }: Attribute, kind: End["kind"], text: string): Findings =>
  endingAt({ kind, subject, text, range: node.block.range });

export const undetermined = (subject: string): Findings =>
  endingAt(
    { kind: "undetermined", subject, text: "changes for a reason that the plan does not tell" },
    { isDoubtful: true },
  );

export const isCertain = ({ leads, isDoubtful }: Findings): boolean => leads.length === 1 && !isDoubtful;

/** Whether there is a cause besides the provider's own doing, which mostly follows from another change. */
const isOwn = ({ leads }: Findings): boolean => leads.some(({ end }) => end.kind !== "provider");

/** Of causes that would each be enough, the one that is best known. */
const best = (all: readonly Findings[]): Findings =>
  all.filter(isOwn).sort((a, b) => rank(a) - rank(b))[0] ?? all[0] ?? NOTHING;

const rank = (found: Findings): number => (isCertain(found) ? 0 : found.leads.length || Number.MAX_SAFE_INTEGER);

/** Follows any change of a plan to its first cause. */
export class Cascade extends ChangeTracer {
  /** Why the plan does what it does to an object. It always has a lead. */
  *ofChange(change: ResourceChange): Task {
    const name = formatResourceInstance(change.address);
    const question: Question = { key: `change ${name} ${change.deposed}`, ask: () => this.#change(change, name) };
    const found = yield question;
    return found.leads.length > 0 ? found : undetermined(name);
  }

  /** One answer for each place where an instance's own attribute changes. */
  *ofAttribute(attribute: Attribute, change: ResourceChange): Task<Findings[]> {
    const path = exactPart(attribute.path);
    const all: Findings[] = [];
    for (const outer of differences(partAt(change.before, path), partAt(change.after, path), path)) {
      for (const difference of insideSets(outer)) all.push(yield* this.#difference(attribute, difference));
      if (all.length >= MOST_DIFFERENCES) break;
    }
    // A provider fills in a new object's unset parts, which follows from the rest.
    const own = all.filter(isOwn);
    return own.length > 0 ? own : all.slice(0, 1);
  }

  /** The attributes that an update changes. What the provider computes follows from the rest, and counts only by itself. */
  changedAttributes(instance: Attribute, { before, after }: ResourceChange): Attribute[] {
    const differing = [...(isMapping(after) ? after.entries.keys() : [])]
      .filter((name) => differAt(before, after, [name]))
      .map((name) => attributeAt(instance, { path: [name] }));
    const causes = differing.filter((one) => !isUnknownAt(after, one.path) || argumentsOf(one).length > 0);
    return causes.length > 0 ? causes : differing;
  }

  *#difference(attribute: Attribute, { path, was, now }: Difference): Task {
    const drift = this.history.drift.get(attribute.instanceName);
    const exact = exactPart(path);
    const hasDrifted = drift?.action === "update" && differAt(drift.before, drift.after, exact);
    const drifted = at(attribute, "drift", "was changed outside, and is set back");
    if (hasDrifted && !differAt(drift.before, attribute.value, exact)) return drifted;
    const applied = hasDrifted ? partAt(drift.before, path) : was;
    let places = argumentsOf(attributeAt(attribute, { path, was: applied, aligned: path.length }));
    if (exact.length < path.length) places = holding(places, now, applied);
    if (!isWhollyKnown(now)) places = places.filter(isUnknownPart);
    const found = concluded(yield* this.anyOf(places));
    if (found.leads.length > 0) return found;
    if (hasDrifted) return drifted;
    if (places.length > 1 || (places.length === 0 && argumentsOf(attribute).length > 0 && isWhollyKnown(now)))
      return endingAt(edited(attribute.subject, places[0]?.expression ?? attribute.node.block.range), {
        isDoubtful: true,
      });
    const text = "is not set in the configuration, so it was taken out or the provider plans a new value";
    if (places.length > 0) return at(attribute, "provider", "is written as before, but the provider plans a new value");
    return { ...at(attribute, now.kind === "null" ? "edit" : "provider", text), isDoubtful: true };
  }

  /** An attribute that something else reads. */
  protected *attribute(attribute: Attribute): Task {
    const { instanceName, subject, node, path, value } = attribute;
    const [change, drift] = [this.history.changes.get(instanceName), this.history.drift.get(instanceName)];
    const { mode, range } = node.block;
    if (mode === "ephemeral") return NOTHING;
    const isUnknown = isUnknownAt(value, path);
    const written = isKey(path[0]) ? argumentsOf(attribute).filter(isUnknown ? isUnknownPart : isSet) : [];
    if (mode === "data") {
      if (written.length > 0) return yield* this.anyOf(written);
      if (!change || !isUnknown) return yield* this.#read(attribute);
      return shown(after({ subject, text: whenKnown(attribute, change), range }, yield* this.ofChange(change)));
    }
    if (!differAt((drift ?? change)?.before ?? value, value, path)) return NOTHING;
    if (!change || !differAt(change.before, change.after, path)) {
      if (!drift) return NOTHING;
      const found = at(attribute, "drift", "was changed outside");
      return isNoise(drift, exactPart(path)) ? { ...found, isDoubtful: true } : shown(found);
    }
    if (written.length > 0 && change.action !== "create") {
      const found = best(yield* this.ofAttribute(attribute, change));
      if (isOwn(found)) return shown(found);
    }
    if (written.length > 0 && change.action === "create" && drift) return shown(concluded(yield* this.anyOf(written)));
    const verb = change.action === "create" ? "created" : isReplacement(change.action) ? "replaced" : "updated";
    const text = path.length === 0 ? `is ${verb}` : `changes because ${instanceName} is ${verb}`;
    return shown(after({ subject, text, range }, yield* this.ofChange(change)));
  }

  /** A data source that the plan has read. What it gave before is not kept. */
  *#read(attribute: Attribute): Task {
    const { instanceName, node, was } = attribute;
    const own = endingAt(outside("data", instanceName, "is read anew in every plan", node.block.range), {
      isDoubtful: !was,
    });
    const { leads } = yield* this.anyOf(argumentsOf(attributeAt(attribute, { path: [] })));
    return united(own, { leads });
  }

  *#change(change: ResourceChange, name: string): Task {
    const { action, reason, replacePaths } = change;
    if (action === "delete" || action === "forget") return yield* this.#deletion(change, name);
    const instance = this.origins.instance(change.address);
    if (!instance) return NOTHING;
    if (action === "create") return yield* this.#creation(instance, change);
    if (action === "read") return yield* this.#lateRead(instance, change);
    if (reason === "replace_because_tainted")
      return at(instance, "taint", "is tainted: its creation failed halfway, or someone marked it");
    if (reason === "replace_by_request") return at(instance, "replace", "is named by -replace");
    if (reason === "replace_by_triggers") return yield* this.#trigger(instance, change);
    const attributes =
      action === "update"
        ? this.changedAttributes(instance, change)
        : replacePaths.map((path) => attributeAt(instance, { path }));
    const all: Findings[] = [];
    for (const attribute of attributes) all.push(...(yield* this.ofAttribute(attribute, change)));
    // Any one forcing argument is enough for a replacement, but only a provider knows what an updated one brings about.
    return action === "update" ? all.filter(isOwn).reduce(united, all.some(isOwn) ? NOTHING : best(all)) : best(all);
  }

  *#trigger({ node, view, instanceName }: Attribute, { causedBy }: ResourceChange): Task {
    const trigger = node.block.replaceTriggeredBy.find((one) => textOf(one) === causedBy);
    const binding = trigger && bind(trigger);
    if (!trigger || !binding || "severity" in binding) return NOTHING;
    const { frame } = view.scope;
    const steps = trigger.steps.slice(binding.reference.used);
    const path =
      traverse(partOf(placeAt("", trigger, view)), steps, frame.values.get(binding.key), trigger).source?.path ?? [];
    const found = yield this.question(["trigger", frame, binding.key], { path }, () =>
      this.#fired(frame, binding.key, path),
    );
    return after(
      { subject: instanceName, text: `is triggered by ${causedBy}`, range: trigger },
      found.leads.length > 0 ? found : undetermined(causedBy ?? ""),
    );
  }

  *#fired(frame: Frame, key: string, path: LoosePath): Task {
    for (const origin of this.origins.named(frame, key, { path })) {
      const change = origin.kind === "attribute" ? this.history.changes.get(origin.instanceName) : undefined;
      if (origin.kind !== "attribute" || !change || !(change.action === "update" || isReplacement(change.action)))
        continue;
      if (origin.path.length === 0) {
        const text = change.action === "update" ? "is updated" : "is replaced";
        return after({ subject: origin.subject, text, range: origin.node.block.range }, yield* this.ofChange(change));
      }
      const found = yield* this.anyOf([origin]);
      return found.leads.length > 0 ? found : best(yield* this.ofAttribute(origin, change));
    }
    return NOTHING;
  }

  *#lateRead(instance: Attribute, { reason, causedBy = "" }: ResourceChange): Task {
    if (reason === "read_because_check_nested")
      return at(instance, "data", "is in a check, and so is read after each apply");
    if (reason === "read_because_config_unknown") return yield* this.anyOf(argumentsOf(instance).filter(isUnknownPart));
    const pending = this.history.changes.get(causedBy) ?? this.history.changeInBlock.get(causedBy);
    const step = {
      subject: instance.subject,
      text: `waits for the change of ${causedBy}`,
      range: instance.node.block.range,
    };
    return pending ? after(step, yield* this.ofChange(pending)) : NOTHING;
  }

  *#creation(instance: Attribute, { address }: ResourceChange): Task {
    if (this.history.drift.get(instance.instanceName)?.action === "delete")
      return at(instance, "drift", "was deleted outside");
    for (const [depth, level] of levelsOf(address).entries()) {
      if (this.history.keys.get(level.address)?.has(level.key)) continue;
      const frame = this.origins.run.frameAt(address.module.slice(0, depth));
      const keys = frame && this.origins.keys(frame, level.name);
      if (!keys) continue;
      const found = yield { key: `other keys ${keys.address}`, ask: () => this.otherKeys(keys) };
      // An instance is also missing after an apply that failed.
      if (found.leads.length > 0) return { ...found, isDoubtful: found.leads[0]?.end.kind !== "edit" };
    }
    return endingAt(added(instance.instanceName, instance.node.block.range));
  }

  *#deletion({ address, deposed, reason }: ResourceChange, name: string): Task {
    const end = (kind: End["kind"], subject: string, text: string, range?: End["range"]) =>
      endingAt({ kind, subject, text, range });
    if (this.plan.mode === "destroy") return end("destroy", "this plan", "is a destroy");
    if (deposed !== undefined)
      return end("deposed", blockOf(address), "has an old object that an earlier replacement left behind");
    if (reason === "delete_because_no_move_target")
      return end("edit", name, "is where a moved block leads, but is not in the configuration");
    const { run } = this.origins;
    for (const [depth, level] of levelsOf(address).entries()) {
      const inner = address.module[depth];
      if (inner && run.frameAt(address.module.slice(0, depth + 1))) continue;
      const frame = run.frameAt(address.module.slice(0, depth));
      if (!frame) break;
      const { module, path } = frame.tree;
      const block = inner ? module.calls.get(inner.name) : module.resources.get(level.name);
      const subject = [...path.map((call) => `module.${call}`), level.name].join(".");
      if (!block) return end("edit", subject, "is no longer in the configuration");
      const keys = this.origins.keys(frame, level.name);
      const kind = level.key === undefined ? "enabled" : typeof level.key === "number" ? "count" : "for_each";
      if (keys?.repetition.kind !== kind)
        return end("key", subject, "repeats in another way than it did, so its old keys do not fit", block.range);
      return yield { key: `other keys ${keys.address}`, ask: () => this.otherKeys(keys) };
    }
    return NOTHING;
  }
}
