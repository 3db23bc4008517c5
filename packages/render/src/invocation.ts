import { formatActionInstance, formatKey, formatResourceInstance } from "@terrace/addrs";
import type { ActionInvocation, Plan, ResourceChange } from "@terrace/plan";
import type { Schemas } from "@terrace/schema";
import { compare } from "./diff/compare.ts";
import { withoutChanges } from "./diff/diff.ts";
import { printDiff } from "./diff/print.ts";
import { type Paint, printable, quote } from "./style.ts";

type Timing = "before" | "after";

/** Gives the invocations that come before and after each change of a plan, leaving out a side that has none. */
export function invocationsByChange({
  invocations = [],
}: Plan): (change: ResourceChange) => [Timing, ActionInvocation[]][] {
  const byInstance = new Map<string, Map<Timing, ActionInvocation[]>>();
  for (const invocation of invocations) {
    if (!invocation.trigger) continue;
    const name = formatResourceInstance(invocation.trigger.resource);
    const timing = invocation.trigger.event.startsWith("before_") ? "before" : "after";
    const sides = byInstance.get(name) ?? new Map<Timing, ActionInvocation[]>();
    byInstance.set(name, sides.set(timing, [...(sides.get(timing) ?? []), invocation]));
  }
  return ({ address, deposed }) =>
    byInstance.size === 0 || deposed !== undefined ? [] : [...(byInstance.get(formatResourceInstance(address)) ?? [])];
}

/** An action's address inside its module. */
export const localName = ({ address }: ActionInvocation): string => formatActionInstance({ ...address, module: [] });

function renderAction(
  { address, provider, config }: ActionInvocation,
  schemas: Schemas,
  margin: string,
  paint: Paint,
): string {
  const { type, name, key } = address;
  const objects = schemas.get(provider.provider)?.actions?.().get(type);
  const inner = `${margin}    `;
  const body = printDiff(withoutChanges(compare(undefined, config, { objects })), inner, paint);
  const instance = key === undefined ? "" : paint.dim(printable(` # ${formatKey(key)}`));
  return `${margin}action ${quote(type)} ${quote(name)} {${instance}\n${inner}config ${body}\n${margin}}`;
}

/** The actions on one side of a change, to follow its diff. */
export function renderTriggered(
  [timing, invocations]: [Timing, ActionInvocation[]],
  schemas: Schemas,
  margin: string,
  paint: Paint,
): string {
  const heading = paint.bold(`# Actions to be invoked ${timing} this change in order:`);
  return [`\n${margin}${heading}`, ...invocations.map((one) => renderAction(one, schemas, margin, paint))].join("\n");
}

/** An action that was asked for by its address. */
export function renderAsked(invocation: ActionInvocation, schemas: Schemas, margin: string, paint: Paint): string {
  const heading = paint.bold(printable(`# ${formatActionInstance(invocation.address)} will be invoked`));
  return `\n  ${heading}\n${renderAction(invocation, schemas, margin, paint)}`;
}
