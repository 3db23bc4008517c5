import { formatResourceInstance } from "@terrace/addrs";
import { type Diagnostic, DiagnosticError, didYouMean, error } from "@terrace/diagnostics";
import { parseExpression, staticKey } from "@terrace/parser";
import type { CauseSummary, Explanation, ExplanationChain, Plan } from "@terrace/plan";
import type { Path } from "@terrace/values";
import type { Environment } from "../environment.ts";
import { replayPlan } from "../evaluate/replay.ts";
import type { Frame } from "../run/frame.ts";
import { Report } from "../run/report.ts";
import type { Origin, Origins } from "../trace/origins.ts";
import { UnknownTracer } from "../trace/unknowns.ts";
import { Cascade } from "./cascade.ts";
import { chainsOf } from "./chains.ts";
import { explainAttribute, explainDeletion, type Replay } from "./instance.ts";
import { summarise } from "./summary.ts";
import { explainValue } from "./value.ts";

const MOST_INSTANCES = 10;

function keysOfAddress(text: string): Path {
  const { expression, diagnostics } = parseExpression(text, "the address");
  const keys =
    expression.kind === "reference" && diagnostics.length === 0
      ? [expression.name, ...expression.steps.map(staticKey)]
      : [];
  if (keys.length >= 2 && keys.every((key) => key !== undefined)) return keys;
  throw new DiagnosticError(
    error(
      "Invalid address",
      "Give a resource instance or a value, such as module.app.aws_instance.web[0].ami or local.tags.",
    ),
  );
}

/** The module instances that an address leads into, and what is left of it. A call without a key means all its instances. */
function enter(frame: Frame, keys: Path): { frame: Frame; rest: Path }[] {
  const [word, name, key] = keys;
  const call = word === "module" ? frame.calls.get(String(name)) : undefined;
  if (!call) return [{ frame, rest: keys }];
  const keyed = key === undefined ? undefined : call.frames.get(key);
  return keyed
    ? enter(keyed, keys.slice(3))
    : [...call.frames.values()].flatMap((child) => enter(child, keys.slice(2)));
}

/** Every resource instance in a module instance, and in those that it calls. */
function* instancesIn(origins: Origins, frame: Frame): Generator<Origin> {
  for (const [key, { instances }] of frame.expansions) {
    const node = origins.nodeOf(frame, key);
    if (node) for (const instance of instances) yield origins.attribute(node, frame, instance);
  }
  for (const { frames } of frame.calls.values())
    for (const child of frames.values()) yield* instancesIn(origins, child);
}

function originsAt(origins: Origins, frame: Frame, rest: Path): Origin[] {
  if (rest.length === 0) return [...instancesIn(origins, frame)];
  const length = rest[0] === "data" || rest[0] === "ephemeral" ? 3 : 2;
  const [key, path] = [rest.slice(0, length).join("."), rest.slice(length)];
  const node = origins.nodeOf(frame, key);
  const placeholder = frame.expansions.get(key)?.instances.find((instance) => instance.placeholder);
  if (node && placeholder) return [origins.attribute(node, frame, placeholder)];
  const named = [...origins.named(frame, key, { path })].filter(({ kind }) => kind !== "keys");
  return named.length > 0 ? named : origins.outputs(frame, { path: rest[0] === "output" ? rest.slice(1) : rest });
}

function explainOrigin(replay: Replay, origin: Origin): ExplanationChain[] {
  if (origin.kind !== "attribute") return explainValue(replay, origin);
  const [name] = origin.path;
  const schema = origin.node.schema?.block;
  const names = [...(schema?.attributes.keys() ?? []), ...(schema?.blocks.keys() ?? [])];
  if (name === undefined || names.includes(String(name))) return explainAttribute(replay, origin);
  const detail = `${origin.instanceName} has no attribute "${String(name)}".${didYouMean(String(name), names)}`;
  throw new DiagnosticError(error("Unsupported attribute", detail));
}

/** Whether an address is that of a module call or one of its instances. */
function namesModule(frame: Frame, [word, name, key, ...rest]: Path): boolean {
  const call = word === "module" ? frame.calls.get(String(name)) : undefined;
  if (!call || key === undefined) return call !== undefined;
  const keyed = call.frames.get(key);
  if (keyed) return rest.length === 0 || namesModule(keyed, rest);
  return [...call.frames.values()].some((child) => namesModule(child, [key, ...rest]));
}

function chainsFor(replay: Replay, address: string): ExplanationChain[] {
  const { run, plan, cascade } = replay;
  const keys = keysOfAddress(address);
  const origins = enter(run.root, keys).flatMap(({ frame, rest }) => originsAt(cascade.origins, frame, rest));
  const isModule = namesModule(run.root, keys);
  const isAsked = (name: string): boolean =>
    name === address ||
    name.startsWith(`${address}[`) ||
    name.startsWith(`${address}.`) ||
    address.startsWith(`${name}.`);
  const declared = new Set(origins.map((origin) => origin.kind === "attribute" && origin.instanceName));
  const isLeftover = (name: string): boolean => isAsked(name) && !declared.has(name);
  const deletions = plan.changes.filter(
    ({ address: at, action, deposed }) =>
      (action === "delete" || action === "forget") &&
      (deposed === undefined ? isLeftover : isAsked)(formatResourceInstance(at)),
  );
  const held = plan.deferred.filter((deferred) => deferred.action === "delete" && isAsked(deferred.address));
  const waiting = new Set(plan.deferred.map((deferred) => deferred.address));
  const isIdle = (origin: Origin): boolean =>
    origin.kind === "attribute" &&
    !waiting.has(origin.instanceName) &&
    (replay.changeOf(origin.instanceName)?.action ?? "no-op") === "no-op";
  const showsIdle = !isModule && deletions.length === 0 && origins.every(isIdle);
  const busy = showsIdle ? origins : origins.filter((origin) => !isIdle(origin));
  const chains: ExplanationChain[] = [
    ...busy.slice(0, MOST_INSTANCES).flatMap((origin) => explainOrigin(replay, origin)),
    ...deletions.slice(0, MOST_INSTANCES).flatMap((change) => explainDeletion(replay, change)),
    ...held.flatMap(({ address: name, waitsFor }) =>
      chainsOf("deferred", `The deletion of ${name} waits for ${waitsFor}.`, []),
    ),
  ];
  if (busy.length > MOST_INSTANCES || deletions.length > MOST_INSTANCES)
    chains.push(
      ...chainsOf(
        "unchanged",
        `There are more instances. Give ${isModule ? "an address" : "a key"} to ask about one of them.`,
        [],
      ),
    );
  if (chains.length > 0) return chains;
  if (isModule) return chainsOf("unchanged", `This plan changes nothing in ${address}.`, []);
  if (run.program.actions.has(address.replace(/\[[^\]]*\]/g, ""))) {
    const detail = "An action cannot be explained. Ask about the resource that triggers it, or a value that it reads.";
    throw new DiagnosticError(error("Nothing to explain", detail));
  }
  const names = [
    ...run.program.resources.keys(),
    ...plan.changes.map((change) => formatResourceInstance(change.address)),
  ];
  if (run.program.resources.has(address)) return chainsOf("unchanged", `${address} has no instances.`, []);
  const advice = didYouMean(address, names) || didYouMean(address.replace(/\.[^.]*$/, ""), names);
  throw new DiagnosticError(
    error("Nothing to explain", `Neither the configuration nor the plan has ${address}.${advice}`),
  );
}

async function fromReplay<Result>(
  environment: Environment,
  plan: Plan,
  work: (replay: Replay) => Result,
): Promise<[Result | undefined, readonly Diagnostic[]]> {
  const report = new Report();
  let result: Result | undefined;
  await report.attempt(async () => {
    // The plan has already reported what evaluation has to say.
    const { run, changeOf } = await replayPlan(environment, plan, new Report());
    result = await run.functions.settle(() =>
      work({ run, plan, changeOf, unknowns: new UnknownTracer(run, changeOf), cascade: new Cascade(run, plan) }),
    );
  });
  return [result, report.diagnostics];
}

/**
 * Says why a value is unknown, or why a plan changes, replaces, defers or reads an instance late, back to the first cause. It
 * evaluates the configuration again with the plan's values, so it configures no provider. It shows no value.
 */
export async function explain(
  environment: Environment,
  plan: Plan,
  address: string,
): Promise<{ explanation?: Explanation | undefined; diagnostics: readonly Diagnostic[] }> {
  const [chains, diagnostics] = await fromReplay(environment, plan, (replay) => chainsFor(replay, address));
  return { explanation: chains && { address, chains }, diagnostics };
}

/** Groups every replacement and deletion of a plan under its first cause. It needs what `explain` needs, and shows no value. */
export async function explainPlan(
  environment: Environment,
  plan: Plan,
): Promise<{ summary?: CauseSummary | undefined; diagnostics: readonly Diagnostic[] }> {
  const [summary, diagnostics] = await fromReplay(environment, plan, ({ cascade }) => summarise(cascade));
  return { summary, diagnostics };
}
