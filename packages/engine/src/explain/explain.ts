import { formatResourceInstance } from "@terrace/addrs";
import { type Diagnostic, DiagnosticError, didYouMean, error } from "@terrace/diagnostics";
import { evaluateExpression } from "@terrace/evaluator";
import { parseExpression, staticKey } from "@terrace/parser";
import type { Explanation, ExplanationChain, Plan } from "@terrace/plan";
import { isWhollyKnown, type Path } from "@terrace/values";
import type { Environment } from "../environment.ts";
import { replayPlan } from "../evaluate/replay.ts";
import type { Frame } from "../run/frame.ts";
import { Report } from "../run/report.ts";
import { InstanceScope } from "../run/scope.ts";
import { attributeOf, type Origin, originsOfName, outputsOf } from "../trace/origins.ts";
import { partAt } from "../trace/sources.ts";
import { traceChange, traceUnknown } from "../trace/trace.ts";
import { explainAttribute, explainDeletion, type Replay } from "./instance.ts";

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

function originsAt({ run }: Replay, frame: Frame, rest: Path): Origin[] {
  const scope = new InstanceScope(run, frame);
  const length = rest[0] === "data" || rest[0] === "ephemeral" ? 3 : 2;
  const [key, path] = [rest.slice(0, length).join("."), rest.slice(length)];
  const node = [...run.program.resources.values()].find((one) => one.tree === frame.tree && one.key === key);
  const [placeholder] = frame.expansions.get(key)?.instances.filter((instance) => instance.placeholder) ?? [];
  if (node && placeholder) return [attributeOf(node, new InstanceScope(run, frame, placeholder), [])];
  const named = originsOfName(key, path, scope);
  if (named.length > 0 || rest.length === 0) return named;
  return outputsOf(frame, scope, rest[0] === "output" ? rest.slice(1) : rest);
}

function explainOrigin(replay: Replay, origin: Origin): ExplanationChain[] {
  const { subject } = origin;
  if (origin.kind === "attribute") {
    const [name] = origin.path;
    const schema = origin.node.schema?.block;
    const names = [...(schema?.attributes.keys() ?? []), ...(schema?.blocks.keys() ?? [])];
    if (name === undefined || names.includes(String(name))) return explainAttribute(replay, origin);
    throw new DiagnosticError(
      error(
        "Unsupported attribute",
        `${origin.instanceName} has no attribute "${name}".${didYouMean(String(name), names)}`,
      ),
    );
  }
  if (origin.kind !== "place") return [{ kind: "unchanged", headline: `${subject} is an input variable.`, steps: [] }];
  if (!isWhollyKnown(partAt(evaluateExpression(origin.expression, origin.scope).value, origin.path))) {
    return [
      {
        kind: "unknown",
        headline: `${subject} is not known until apply.`,
        steps: traceUnknown([origin], replay.changeOf),
      },
    ];
  }
  const isChanging = replay.plan.outputs.some(
    ({ name, action }) => action === "update" && subject === `output.${name}`,
  );
  if (!isChanging) return [{ kind: "unchanged", headline: `${subject} is known.`, steps: [] }];
  return traceChange([origin], replay.changeOf).map((steps, index) => ({
    kind: "changed",
    headline: index === 0 ? `${subject} changes.` : "Or:",
    steps,
  }));
}

function chainsFor(replay: Replay, address: string): ExplanationChain[] {
  const { run, plan } = replay;
  const origins = enter(run.root, keysOfAddress(address)).flatMap(({ frame, rest }) => originsAt(replay, frame, rest));
  const isAsked = (name: string): boolean =>
    name === address || name.startsWith(`${address}[`) || address.startsWith(`${name}.`);
  const isLeftover = (name: string): boolean =>
    isAsked(name) && !origins.some((origin) => origin.kind === "attribute" && origin.instanceName === name);
  const deletions = plan.changes.filter(
    ({ address: at, action, deposed }) =>
      (action === "delete" || action === "forget") &&
      (deposed === undefined ? isLeftover : isAsked)(formatResourceInstance(at)),
  );
  const held = plan.deferred.filter((deferred) => deferred.action === "delete" && isAsked(deferred.address));
  const isIdle = (origin: Origin): boolean =>
    origin.kind === "attribute" && replay.changeOf(origin.instanceName)?.action === "no-op";
  const busy = origins.every(isIdle)
    ? origins.slice(0, deletions.length > 0 ? 0 : undefined)
    : origins.filter((origin) => !isIdle(origin));
  const chains: ExplanationChain[] = [
    ...busy.slice(0, MOST_INSTANCES).flatMap((origin) => explainOrigin(replay, origin)),
    ...deletions.slice(0, MOST_INSTANCES).map((change) => explainDeletion(replay, change)),
    ...held.map(
      ({ address: name, waitsFor }) =>
        ({ kind: "deferred", headline: `The deletion of ${name} waits for ${waitsFor}.`, steps: [] }) as const,
    ),
  ];
  if (busy.length > MOST_INSTANCES || deletions.length > MOST_INSTANCES) {
    chains.push({
      kind: "unchanged",
      headline: "There are more instances. Give a key to ask about one of them.",
      steps: [],
    });
  }
  if (chains.length > 0) return chains;
  const names = [
    ...run.program.resources.keys(),
    ...plan.changes.map((change) => formatResourceInstance(change.address)),
  ];
  const advice = didYouMean(address, names) || didYouMean(address.replace(/\.[^.]*$/, ""), names);
  throw new DiagnosticError(
    error("Nothing to explain", `Neither the configuration nor the plan has ${address}.${advice}`),
  );
}

/**
 * Says why a value is unknown, or why a plan changes, replaces, defers or reads an instance late. It evaluates the
 * configuration again with the plan's values, so it needs providers only for their schemas. It shows no value.
 */
export async function explain(
  environment: Environment,
  plan: Plan,
  address: string,
): Promise<{ explanation?: Explanation | undefined; diagnostics: readonly Diagnostic[] }> {
  const report = new Report();
  let explanation: Explanation | undefined;
  await report.attempt(async () => {
    // The plan has already reported what evaluation has to say.
    const replay = await replayPlan(environment, plan, new Report());
    explanation = { address, chains: chainsFor({ ...replay, plan }, address) };
  });
  return { explanation, diagnostics: report.diagnostics };
}
