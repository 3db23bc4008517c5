import { formatResourceInstance } from "@terrace/addrs";
import { blockOf } from "@terrace/addrs/internal";
import { textOf } from "@terrace/diagnostics";
import {
  type ExplanationChain,
  type ExplanationStep,
  isReplacement,
  type Plan,
  type Reason,
  type ResourceChange,
} from "@terrace/plan";
import { isWhollyKnown, type Path } from "@terrace/values";
import type { ResourceNode } from "../program/nodes.ts";
import type { Run } from "../run/run.ts";
import { type Attribute, argumentsOf, attributeOf } from "../trace/origins.ts";
import { type ChangeLookup, differsAt, traceChange, traceUnknown } from "../trace/trace.ts";
import { pathTo, traceDeferral } from "./deferral.ts";

/** A plan, evaluated again so that every value in it can be followed. */
export interface Replay {
  readonly run: Run;
  readonly plan: Plan;
  readonly changeOf: ChangeLookup;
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

export function explainDeletion({ run, plan }: Replay, change: ResourceChange): ExplanationChain {
  const { address, action, reason, deposed } = change;
  const name = formatResourceInstance(address);
  const cause =
    deposed !== undefined
      ? "an earlier replacement left this old object behind"
      : plan.mode === "destroy"
        ? "this is a destroy"
        : reason && DELETED[reason];
  const node = run.program.resources.get(blockOf(address));
  const repetition = node?.block.repetition;
  const steps =
    repetition && reason
      ? [
          {
            subject: node.address,
            text: `takes its instances from this ${repetition.kind}`,
            range: repetition.expression,
          },
        ]
      : [];
  return {
    kind: "deleted",
    headline: `${name} is ${action === "forget" ? "forgotten" : "destroyed"}, because ${cause}.`,
    steps,
  };
}

const at = ({ node, scope }: Attribute, path: Path): Attribute => attributeOf(node, scope, path);

const explainUnknown = ({ changeOf }: Replay, attribute: Attribute): ExplanationChain => ({
  kind: "unknown",
  headline: `${attribute.subject} is not known until apply.`,
  steps: traceUnknown([attribute], changeOf),
});

function causesOf({ plan, changeOf }: Replay, attribute: Attribute): ExplanationStep[][] {
  const { subject, node, value, instanceName, path } = attribute;
  if (value && !isWhollyKnown(value)) return [traceUnknown([attribute], changeOf)];
  const drift = plan.drift.find(({ address }) => formatResourceInstance(address) === instanceName);
  const range = node.block.range;
  if (drift && differsAt(drift, path)) return [[{ subject, text: "was changed outside, and is set back", range }]];
  const written = argumentsOf(attribute);
  if (written.length > 0) return traceChange(written, changeOf);
  return [
    [
      {
        subject,
        text: "is not set in the configuration, so it was taken out or the provider plans a new value",
        range,
      },
    ],
  ];
}

function explainDifference(replay: Replay, attribute: Attribute, kind: "changed" | "replaced"): ExplanationChain[] {
  const { subject, instanceName } = attribute;
  const name = subject.slice(instanceName.length + 1);
  const headline =
    kind === "replaced"
      ? `${instanceName} is replaced, because ${name} cannot change in place.`
      : `${subject} changes.`;
  return causesOf(replay, attribute).map((steps, index) => ({ kind, headline: index === 0 ? headline : "Or:", steps }));
}

function explainReplacement(
  replay: Replay,
  instance: Attribute,
  { reason, replacePaths, causedBy }: ResourceChange,
): ExplanationChain[] {
  const { instanceName: subject, node } = instance;
  const because = (why: string, steps: ExplanationStep[] = []): ExplanationChain[] => [
    { kind: "replaced", headline: `${subject} is replaced, because ${why}.`, steps },
  ];
  if (reason === "replace_because_tainted")
    return because("it is tainted: its creation failed halfway, or someone marked it");
  if (reason === "replace_by_request") return because("-replace names it");
  if (reason !== "replace_by_triggers")
    return replacePaths.flatMap((path) => explainDifference(replay, at(instance, path), "replaced"));
  const range = node.block.replaceTriggeredBy.find((trigger) => textOf(trigger) === causedBy);
  return because("something in its replace_triggered_by changes", [
    { subject, text: `is triggered by ${causedBy}`, range },
  ]);
}

function explainCreateFirst({ run, plan }: Replay, { instanceName, node }: Attribute, first: string): ExplanationChain {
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
  return {
    kind: "create-before-destroy",
    headline: `The new ${instanceName} is created first, because a dependent passes create_before_destroy on.`,
    steps,
  };
}

/** The arguments that are written in the block, each as a whole attribute. */
function writtenAttributes(instance: Attribute): Attribute[] {
  const names = argumentsOf(instance).map(({ subject }) =>
    subject.slice(instance.instanceName.length + 1).replace(/\..*/, ""),
  );
  return [...new Set(names)].map((name) => at(instance, [name]));
}

const isUnknown = ({ value }: Attribute): boolean => value !== undefined && !isWhollyKnown(value);

function explainRead(replay: Replay, instance: Attribute, { reason, causedBy }: ResourceChange): ExplanationChain[] {
  const { instanceName: name, node } = instance;
  const chain = (why: string, steps: readonly ExplanationStep[]): ExplanationChain[] => [
    { kind: "read-late", headline: `${name} is read during apply, because ${why}.`, steps },
  ];
  if (reason === "read_because_check_nested") return chain("a check looks at the world after the changes", []);
  if (reason === "read_because_config_unknown")
    return chain("an argument is not known yet", traceUnknown(argumentsOf(instance), replay.changeOf));
  const pending = replay.changeOf(causedBy ?? "");
  const awaited = pending && replay.run.program.resources.get(blockOf(pending.address));
  const last = [{ subject: causedBy ?? "", text: "has a change in this plan", range: awaited?.block.range }];
  return chain(
    "it depends on something that changes",
    pathTo(replay.run, node, (one) => (one === awaited ? last : undefined)),
  );
}

function explainChange(replay: Replay, instance: Attribute, change: ResourceChange): ExplanationChain[] {
  const { instanceName: subject, node } = instance;
  if (change.action === "read") return explainRead(replay, instance, change);
  if (isReplacement(change.action)) {
    return [
      ...explainReplacement(replay, instance, change),
      ...(change.forcedBy ? [explainCreateFirst(replay, instance, change.forcedBy)] : []),
    ];
  }
  if (change.action === "create") {
    const vanished = replay.plan.drift.some(
      ({ address, action }) => action === "delete" && formatResourceInstance(address) === subject,
    );
    const headline = `${subject} is created, because ${vanished ? "its object was deleted outside" : "the state has no object for it"}.`;
    const unknowns = writtenAttributes(instance)
      .filter(isUnknown)
      .map((attribute) => explainUnknown(replay, attribute));
    return [
      { kind: "created", headline, steps: [{ subject, text: "is declared here", range: node.block.range }] },
      ...unknowns,
    ];
  }
  const differing = [...(change.after.kind === "object" ? change.after.entries.keys() : [])]
    .map((name) => at(instance, [name]))
    .filter(({ path }) => differsAt(change, path));
  // What the provider computes follows from the rest, so it is shown only when nothing else differs.
  const causes = differing.filter((attribute) => !isUnknown(attribute) || argumentsOf(attribute).length > 0);
  if (differing.length === 0)
    return [
      { kind: "changed", headline: `${subject} is updated only in which of its values are sensitive.`, steps: [] },
    ];
  return (causes.length > 0 ? causes : differing).flatMap((attribute) =>
    explainDifference(replay, attribute, "changed"),
  );
}

/** Why the plan does what it does to an instance, or to one attribute of it. */
export function explainAttribute(replay: Replay, attribute: Attribute): ExplanationChain[] {
  const { run, plan, changeOf } = replay;
  const { instanceName, subject, path, node } = attribute;
  if (plan.deferred.some(({ address }) => address === instanceName)) {
    return [
      {
        kind: "deferred",
        headline: `${instanceName} is put off until a later round.`,
        steps: traceDeferral(run, node, changeOf),
      },
    ];
  }
  const change = changeOf(instanceName);
  if (change?.action === "delete" || change?.action === "forget") return [explainDeletion(replay, change)];
  if (!change || change.action === "no-op")
    return [{ kind: "unchanged", headline: `This plan does not change ${subject}.`, steps: [] }];
  if (path.length === 0) return explainChange(replay, attribute, change);
  if (isUnknown(attribute)) return [explainUnknown(replay, attribute)];
  if (change.before.kind === "null" || !differsAt(change, path)) {
    return [
      {
        kind: "unchanged",
        headline: `${subject} is known${change.before.kind === "null" ? "" : ", and does not change"}.`,
        steps: [],
      },
    ];
  }
  return explainDifference(
    replay,
    attribute,
    change.replacePaths.some(([name]) => name === path[0]) ? "replaced" : "changed",
  );
}
