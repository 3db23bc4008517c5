import { formatResourceInstance } from "@terrace/addrs";
import { blockOf } from "@terrace/addrs/internal";
import {
  type ExplanationChain,
  type ExplanationStep,
  isReplacement,
  type Plan,
  type Reason,
  type ResourceChange,
} from "@terrace/plan";
import type { ResourceNode } from "../program/nodes.ts";
import type { Run } from "../run/run.ts";
import { type Attribute, argumentsOf, attributeAt, type Origin } from "../trace/origins.ts";
import { differAt, isUnknownAt } from "../trace/paths.ts";
import { type Findings, stepsOf } from "../trace/search.ts";
import { type ChangeLookup, lastStep, type UnknownTracer } from "../trace/unknowns.ts";
import { type Cascade, undetermined } from "./cascade.ts";
import { chainsOf } from "./chains.ts";
import { pathTo, traceDeferral } from "./deferral.ts";

/** A plan, evaluated again so that every value in it can be followed. */
export interface Replay {
  readonly run: Run;
  readonly plan: Plan;
  readonly changeOf: ChangeLookup;
  readonly unknowns: UnknownTracer;
  readonly cascade: Cascade;
}

const DELETED: Partial<Record<Reason, string>> = {
  delete_because_no_resource_config: "its block is no longer in the configuration",
  delete_because_no_module: "its module instance is no longer in the configuration",
  delete_because_wrong_repetition: "its key does not fit how its block now repeats",
  delete_because_count_index: "its index is past its block's count",
  delete_because_each_key: "its key is not in its block's for_each",
  delete_because_no_move_target: "it was moved to an address that the configuration does not have",
  delete_because_enabled_false: "its block is not enabled",
};

const firstCause = ({ cascade }: Replay, change: ResourceChange): Findings[] => [
  cascade.answer(cascade.ofChange(change)),
];

export function explainDeletion(replay: Replay, change: ResourceChange): ExplanationChain[] {
  const { address, action, reason, deposed } = change;
  const cause =
    deposed !== undefined
      ? "an earlier replacement left this old object behind"
      : replay.plan.mode === "destroy"
        ? "this is a destroy"
        : reason && DELETED[reason];
  const headline = `${formatResourceInstance(address)} is ${action === "forget" ? "forgotten" : "destroyed"}${cause ? `, because ${cause}` : ""}.`;
  return chainsOf("deleted", headline, firstCause(replay, change));
}

/** Where an unknown comes from. If that is an object that exists, the chain goes on to why it changes. */
export function explainUnknown(
  replay: Replay,
  headline: string,
  starts: Origin[],
  kind: ExplanationChain["kind"] = "unknown",
): ExplanationChain[] {
  const [lead] = replay.unknowns.leadsFrom(starts);
  const change = replay.changeOf(lead?.end.instance ?? "");
  const isNew = change?.action === "create" && !replay.cascade.history.drift.has(lead?.end.instance ?? "");
  return chainsOf(
    kind,
    headline,
    change && !isNew ? firstCause(replay, change) : [],
    lead && [...stepsOf(lead), lastStep(lead.end)],
  );
}

const unknownAttribute = (replay: Replay, attribute: Attribute): ExplanationChain[] =>
  explainUnknown(replay, `${attribute.subject} is not known until apply.`, [attribute]);

function explainDifference(
  { cascade }: Replay,
  attribute: Attribute,
  change: ResourceChange,
  kind: "changed" | "replaced",
): ExplanationChain[] {
  const { subject, instanceName } = attribute;
  const name = subject.slice(instanceName.length + 1);
  const headline =
    kind === "replaced"
      ? `${instanceName} is replaced, because ${name} cannot change in place.`
      : `${subject} changes.`;
  const answers = cascade.answer(cascade.ofAttribute(attribute, change));
  return chainsOf(kind, headline, answers.length > 0 ? answers : [undetermined(subject)]);
}

const REPLACED: Partial<Record<Reason, string>> = {
  replace_because_tainted: "it is tainted: its creation failed halfway, or someone marked it",
  replace_by_request: "-replace names it",
  replace_by_triggers: "something in its replace_triggered_by changes",
};

function explainReplacement(replay: Replay, instance: Attribute, change: ResourceChange): ExplanationChain[] {
  const why = change.reason && REPLACED[change.reason];
  if (why)
    return chainsOf("replaced", `${instance.instanceName} is replaced, because ${why}.`, firstCause(replay, change));
  return change.replacePaths.flatMap((path) =>
    explainDifference(replay, attributeAt(instance, { path }), change, "replaced"),
  );
}

function explainCreateFirst(
  { run, plan }: Replay,
  { instanceName, node }: Attribute,
  first: string,
): ExplanationChain[] {
  const steps: ExplanationStep[] = [];
  const passed = new Set<string>();
  let used = node;
  for (let by: string | undefined = first; by !== undefined && !passed.has(by); ) {
    passed.add(by);
    const user: ResourceNode | undefined = run.program.resources.get(by);
    const target = used;
    const way = user ? pathTo(run, user, (one) => (one === target ? [] : undefined)) : [];
    steps.unshift(
      ...(way.length > 0
        ? way
        : [{ subject: by, text: `depended on ${target.address} when it was last applied, and is destroyed last` }]),
    );
    if (user?.block.createBeforeDestroy)
      steps.unshift({ subject: by, text: "sets create_before_destroy", range: user.block.range });
    if (!user) break;
    used = user;
    by = plan.changes.find(({ address }) => blockOf(address) === user.address)?.forcedBy;
  }
  const headline = `The new ${instanceName} is created first, because a dependent passes create_before_destroy on.`;
  return chainsOf("create-before-destroy", headline, [], steps);
}

/** The arguments that are written in the block, each as a whole attribute. */
function writtenAttributes(instance: Attribute): Attribute[] {
  const names = argumentsOf(instance).map(({ subject }) =>
    subject.slice(instance.instanceName.length + 1).replace(/\..*/, ""),
  );
  return [...new Set(names)].map((name) => attributeAt(instance, { path: [name] }));
}

const isUnknown = ({ value, path }: Attribute): boolean => isUnknownAt(value, path);

function explainRead(
  replay: Replay,
  instance: Attribute,
  { reason, causedBy = "" }: ResourceChange,
): ExplanationChain[] {
  const because = (why: string): string => `${instance.instanceName} is read during apply, because ${why}.`;
  if (reason === "read_because_check_nested")
    return chainsOf("read-late", because("a check looks at the world after the changes"), []);
  if (reason === "read_because_config_unknown")
    return explainUnknown(replay, because("an argument is not known yet"), argumentsOf(instance), "read-late");
  const pending = replay.changeOf(causedBy);
  const awaited = pending && replay.run.program.resources.get(blockOf(pending.address));
  const last = [{ subject: causedBy, text: "has a change in this plan", range: awaited?.block.range }];
  const steps = pathTo(replay.run, instance.node, (one) => (one === awaited ? last : undefined));
  const answers = pending && pending.action !== "create" ? firstCause(replay, pending) : [];
  return chainsOf(
    "read-late",
    because("it depends on something that changes"),
    answers,
    steps.length > 0 ? steps : last,
  );
}

function explainChange(replay: Replay, instance: Attribute, change: ResourceChange): ExplanationChain[] {
  const { instanceName: subject, node } = instance;
  if (change.action === "read") return explainRead(replay, instance, change);
  if (isReplacement(change.action)) {
    return [
      ...explainReplacement(replay, instance, change),
      ...(change.forcedBy ? explainCreateFirst(replay, instance, change.forcedBy) : []),
    ];
  }
  if (change.action === "create") {
    const vanished = replay.cascade.history.drift.get(subject)?.action === "delete";
    const headline = `${subject} is created, because ${vanished ? "its object was deleted outside" : "the state has no object for it"}.`;
    const answers = firstCause(replay, change).filter(({ leads }) => leads.some(({ end }) => end.kind !== "edit"));
    return [
      ...chainsOf("created", headline, answers, [{ subject, text: "is declared here", range: node.block.range }]),
      ...writtenAttributes(instance)
        .filter(isUnknown)
        .flatMap((attribute) => unknownAttribute(replay, attribute)),
    ];
  }
  const changed = replay.cascade.changedAttributes(instance, change);
  if (changed.length === 0)
    return chainsOf(
      "changed",
      `${subject} is updated only in which of its values are sensitive, or in their types.`,
      [],
    );
  return changed.flatMap((attribute) => explainDifference(replay, attribute, change, "changed"));
}

/** Why the plan does what it does to an instance, or to one attribute of it. */
export function explainAttribute(replay: Replay, attribute: Attribute): ExplanationChain[] {
  const { plan, changeOf, unknowns } = replay;
  const { instanceName, subject, path, node } = attribute;
  if (plan.deferred.some(({ address }) => address === instanceName))
    return chainsOf("deferred", `${instanceName} is put off until a later round.`, [], traceDeferral(unknowns, node));
  const change = changeOf(instanceName);
  if (change?.action === "delete" || change?.action === "forget") return explainDeletion(replay, change);
  if (!change || change.action === "no-op") return chainsOf("unchanged", `This plan does not change ${subject}.`, []);
  if (path.length === 0) return explainChange(replay, attribute, change);
  if (isUnknown(attribute)) return unknownAttribute(replay, attribute);
  const isNew = change.before.kind === "null";
  if (isNew || !differAt(change.before, change.after, path))
    return chainsOf("unchanged", `${subject} is known${isNew ? "" : ", and does not change"}.`, []);
  return explainDifference(
    replay,
    attribute,
    change,
    change.replacePaths.some(([name]) => name === path[0]) ? "replaced" : "changed",
  );
}
