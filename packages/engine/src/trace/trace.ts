import { type ExplanationStep, isReplacement, type ResourceChange } from "@terrace/plan";
import { identical, isWhollyKnown } from "@terrace/values";
import { type Attribute, argumentsOf, type Origin, originsOf, type Place } from "./origins.ts";
import { partAt, type Quest, sourcesOf } from "./sources.ts";

/** The planned change of an instance, by its address. */
export type ChangeLookup = (name: string) => ResourceChange | undefined;

/** An origin, with the steps that led to it. */
interface Trail {
  readonly origin: Origin;
  readonly step?: ExplanationStep | undefined;
  readonly previous?: Trail | undefined;
}

function stepsOf(end: Trail, ...last: ExplanationStep[]): ExplanationStep[] {
  const steps: ExplanationStep[] = [];
  for (let trail: Trail | undefined = end; trail; trail = trail.previous) if (trail.step) steps.push(trail.step);
  return [...steps.reverse(), ...last];
}

function onward(trail: Trail, place: Place, quest: Quest): Trail[] {
  return sourcesOf(place.expression, place.path, place.scope, quest).flatMap((source) => {
    const functions = [...new Set(source.through)].map((name) => `${name}()`).join(", ");
    return originsOf(source, place).map((origin) => {
      const text = `${source.node === place.expression ? "is" : "uses"} ${origin.subject}${functions && `, through ${functions}`}`;
      return { origin, step: { subject: place.subject, text, range: source.node }, previous: trail };
    });
  });
}

/** Visits all that the starts come from, nearest first. `pass` gives the places behind an attribute. */
function* explore(
  starts: readonly Origin[],
  quest: Quest,
  pass: (attribute: Attribute) => readonly Place[],
): Generator<Trail> {
  const trails: Trail[] = starts.map((origin) => ({ origin }));
  const seen = new Set<string>();
  for (const trail of trails) {
    const { origin } = trail;
    const identity =
      "path" in origin
        ? `${origin.kind} ${origin.subject} ${origin.path.join(" ")} ${"expression" in origin ? origin.expression.start : ""}`
        : origin.subject;
    if (seen.has(identity)) continue;
    seen.add(identity);
    yield trail;
    const next =
      origin.kind === "place"
        ? onward(trail, origin, quest)
        : origin.kind === "attribute"
          ? pass(origin).map((place) => ({ origin: place, previous: trail }))
          : [];
    for (const one of next) trails.push(one);
  }
}

const unknownArguments = (attribute: Attribute): Place[] =>
  attribute.path.length === 0
    ? []
    : argumentsOf(attribute).filter(
        ({ expression, path, scope }) => sourcesOf(expression, path, scope, "unknown").length > 0,
      );

function whenKnown({ node, instanceName }: Attribute, change: ResourceChange | undefined): string {
  if (node.block.mode === "data") return `is known once ${instanceName} is read, during apply`;
  if (node.block.mode === "ephemeral") return `is known once ${instanceName} is opened`;
  const verb = !change
    ? "applied"
    : change.action === "create"
      ? "created"
      : change.action === "update"
        ? "updated"
        : "replaced";
  return `is set by the provider when ${instanceName} is ${verb}`;
}

/** The shortest chain from an unknown value back to what only an apply can tell. */
export function traceUnknown(starts: readonly Origin[], changeOf: ChangeLookup = () => undefined): ExplanationStep[] {
  const isUnknown = ({ value }: Attribute): boolean => !value || !isWhollyKnown(value);
  for (const trail of explore(starts, "unknown", (attribute) =>
    isUnknown(attribute) ? unknownArguments(attribute) : [],
  )) {
    const { origin } = trail;
    const { subject } = origin;
    if (origin.kind === "call")
      return stepsOf(trail, {
        subject,
        text: "gives a new value at each call, so it is unknown in every plan",
        range: origin.range,
      });
    if (origin.kind === "input")
      return stepsOf(trail, { subject, text: "has not been given a value", range: origin.range });
    if (origin.kind !== "attribute" || !isUnknown(origin) || unknownArguments(origin).length > 0) continue;
    return stepsOf(trail, {
      subject,
      text: whenKnown(origin, changeOf(origin.instanceName)),
      range: origin.node.block.range,
    });
  }
  return [];
}

export function differsAt({ before, after, action }: ResourceChange, path: Attribute["path"]): boolean {
  return action !== "no-op" && !identical(partAt(before, path), partAt(after, path));
}

const MOST_SUSPECTS = 3;
const NO_HISTORY = "and no earlier value of it is kept";

function suspicion(origin: Origin): ExplanationStep | undefined {
  const { subject } = origin;
  if (origin.kind === "input") return { subject, text: `is an input variable, ${NO_HISTORY}`, range: origin.range };
  if (origin.kind === "call")
    return { subject, text: `reads from outside the configuration, ${NO_HISTORY}`, range: origin.range };
  const isData = origin.kind === "attribute" && origin.node.block.mode === "data";
  return isData ? { subject, text: "is read anew in every plan", range: origin.node.block.range } : undefined;
}

/**
 * Chains from a changed argument back to its cause. A resource that this plan changes is a certain cause. The state
 * keeps no earlier variables or source text, so without one, each input that the argument reads is a suspect.
 */
export function traceChange(starts: readonly Place[], changeOf: ChangeLookup): ExplanationStep[][] {
  const changing = (attribute: Attribute): ResourceChange | undefined => {
    const change = changeOf(attribute.instanceName);
    return change && change.action !== "read" && differsAt(change, attribute.path) ? change : undefined;
  };
  const isWritten = (attribute: Attribute): boolean => attribute.path.length > 0 && argumentsOf(attribute).length > 0;
  const passes = (attribute: Attribute): boolean => isWritten(attribute) && changing(attribute)?.action !== "create";
  const suspects: ExplanationStep[][] = [];
  let edited: Trail | undefined;
  for (const trail of explore(starts, "change", (attribute) =>
    changing(attribute) && passes(attribute) ? argumentsOf(attribute) : [],
  )) {
    const { origin } = trail;
    const change = origin.kind === "attribute" ? changing(origin) : undefined;
    if (origin.kind === "attribute" && change && !passes(origin)) {
      const verb = change.action === "create" ? "created" : isReplacement(change.action) ? "replaced" : "updated";
      return [
        stepsOf(trail, {
          subject: origin.subject,
          text: `changes because ${origin.instanceName} is ${verb}`,
          range: origin.node.block.range,
        }),
      ];
    }
    if (origin.kind === "place") edited = trail;
    const last = suspicion(origin);
    if (last && suspects.length < MOST_SUSPECTS) suspects.push(stepsOf(trail, last));
  }
  if (suspects.length > 0 || edited?.origin.kind !== "place") return suspects;
  const text = "reads no input and nothing else that changes, so the configuration was edited here or on the way";
  return [stepsOf(edited, { subject: edited.origin.subject, text, range: edited.origin.expression })];
}
