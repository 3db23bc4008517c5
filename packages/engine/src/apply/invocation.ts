import { formatActionInstance, formatResourceInstance } from "@terrace/addrs";
import { blockOf } from "@terrace/addrs/internal";
import { type Diagnostic, error, hasErrors, type Range, warning } from "@terrace/diagnostics";
import type { ActionInvocation } from "@terrace/plan";
import { checkCompatible, withoutWriteOnly } from "@terrace/schema";
import { deepMarks, EPHEMERAL, isWhollyKnown, unmarkDeep, type Value } from "@terrace/values";
import { type ActionCall, actionWithKey } from "../actions/instances.ts";
import type { Program } from "../program/program.ts";
import { listBreaches } from "../resources/client.ts";
import type { Applier } from "./applier.ts";
import { strayed } from "./cells.ts";

const MOST_LISTED = 20;

/** Halts unless they are known, and are what the approved plan showed. */
async function finalArguments(call: ActionCall, planned: Value): Promise<Value> {
  const config = await call.arguments();
  if (!isWhollyKnown(config))
    call.refuse(
      "Configuration contains unknown value",
      `An argument of ${call.name} is still unknown. It may need an instance that this plan leaves out.`,
    );
  const breaches = checkCompatible(call.schema, unmarkDeep(planned), unmarkDeep(withoutWriteOnly(call.schema, config)));
  if (breaches.length > 0)
    call.refuse(
      "Action configuration changed since the plan",
      `${call.name} would now differ from the approved plan, so it was not invoked:\n\n${listBreaches(breaches)}`,
    );
  return config;
}

/** Where a trigger names the action. */
function placeOf({ resources }: Program, { trigger }: ActionInvocation): Range | undefined {
  const triggers = trigger && resources.get(blockOf(trigger.resource))?.block.actionTriggers;
  return trigger && triggers?.[trigger.block]?.actions[trigger.position]?.range;
}

/** Passes a provider's messages on. It may print any part of a secret, so if it was given one, none of them is shown. */
function progressOf(config: Value, say: (message: string) => void): (message: string) => void {
  const marks = deepMarks(config);
  if (!marks) return say;
  say(`(output suppressed due to ${marks & EPHEMERAL ? "ephemeral" : "sensitive"} value in config)`);
  return () => {};
}

/** Invokes an action that the plan has, and halts if it fails. The state does not change. */
export async function applyInvocation(applier: Applier, invocation: ActionInvocation): Promise<void> {
  const { run, ledger, invoked } = applier;
  const { address, trigger } = invocation;
  const [node, frame] = [run.program.actionAt(address), run.frameAt(address.module)];
  const call =
    (node && frame && actionWithKey(run, node, frame, address.key)) ??
    run.report.halt(
      strayed(`The plan invokes ${formatActionInstance(address)}, which the configuration did not reach.`),
    );
  const config = await finalArguments(call, invocation.config);
  const { provider } = await call.connect();
  if (!provider.invokeAction) throw new Error(`The provider of ${call.name} cannot invoke actions.`);
  call.check(await provider.validateAction?.(address.type, config), config);
  ledger.throwIfBroken();
  run.haltIfInterrupted();

  const { onActionEvent: emit } = run.environment;
  const about = { invocation: { address, trigger } };
  invoked.add(invocation);
  emit?.({ kind: "start", ...about });
  const onProgress = progressOf(config, (message) => emit?.({ kind: "progress", ...about, message }));
  const diagnostics = call.located((await provider.invokeAction(address.type, config, onProgress)).diagnostics, config);
  run.report.add(diagnostics.filter(({ severity }) => severity === "warning"));
  if (!hasErrors(diagnostics)) return emit?.({ kind: "complete", ...about });

  const message = diagnostics
    .flatMap(({ severity, summary, detail }) =>
      severity === "error" ? [summary, detail].filter(Boolean).join(": ") : [],
    )
    .join("\n\n");
  emit?.({ kind: "errored", ...about, message });
  const failure = error(
    "Error when invoking action",
    message,
    placeOf(run.program, invocation) ?? call.node.block.range,
  );
  run.report.halt({ ...failure, address: trigger ? formatResourceInstance(trigger.resource) : call.name });
}

/** After a failure or an interrupt: the `after_` actions that never began, though their change was made. No later plan has them. */
export function lostInvocations({ plan, changes, carriedOut, invoked }: Applier): Diagnostic[] {
  const lines = (plan.invocations ?? []).flatMap((invocation) => {
    const name = invocation.trigger && formatResourceInstance(invocation.trigger.resource);
    const change = name === undefined ? undefined : changes.get(name);
    return change && carriedOut.has(change) && !invoked.has(invocation)
      ? `  ${formatActionInstance(invocation.address)}, after ${name}`
      : [];
  });
  if (lines.length === 0) return [];
  if (lines.length > MOST_LISTED) lines.splice(MOST_LISTED, lines.length, `  … and ${lines.length - MOST_LISTED} more`);
  const detail = `Their changes were made, so the next plan will not trigger them. Run each with -invoke:\n\n${lines.join("\n")}`;
  return [warning("Some actions were not invoked", detail)];
}
