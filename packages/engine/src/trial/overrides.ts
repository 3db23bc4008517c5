import type { InstanceKey, ModuleInstance, ResourceInstance, Target } from "@terrace/addrs";
import { DiagnosticError, error } from "@terrace/diagnostics";
import { applyConstraint } from "@terrace/evaluator";
import type { MockValues } from "@terrace/providers/internal";
import { EPHEMERAL, isMapping, mark, SENSITIVE, Value, ValueError } from "@terrace/values";
import type { Expansion, Frame } from "../run/frame.ts";

/** An override block, evaluated. */
export interface StandIn extends MockValues {
  readonly target: Target;
}

const NONE: Expansion = { kind: "count", instances: [] };

const fits = (wanted: InstanceKey, key: InstanceKey): boolean => wanted === undefined || wanted === key;

const isAt = ({ module }: Target, address: ModuleInstance): boolean =>
  module.length === address.length &&
  module.every(({ name, key }, depth) => name === address[depth]?.name && fits(key, address[depth]?.key));

const keysIn = (target: Target): number =>
  [...target.module, ...(target.kind === "resource" ? [target] : [])].filter(({ key }) => key !== undefined).length;

/** The one that names most keys, and of those the first. A key that is left out stands for any. */
const closest = (standIns: readonly StandIn[], matches: (target: Target) => boolean): StandIn | undefined =>
  standIns.filter(({ target }) => matches(target)).sort((a, b) => keysIn(b.target) - keysIn(a.target))[0];

export const standInFor = (standIns: readonly StandIn[], address: ResourceInstance): StandIn | undefined =>
  closest(
    standIns,
    (target) =>
      target.kind === "resource" &&
      target.name === address.name &&
      target.type === address.type &&
      target.mode === address.mode &&
      fits(target.key, address.key) &&
      isAt(target, address.module),
  );

/** Gives an overridden module instance its outputs, which are null unless given. False if it is not overridden. */
export function replaceModule(standIns: readonly StandIn[], frame: Frame): boolean {
  const standIn = closest(standIns, (target) => target.kind === "module" && isAt(target, frame.address));
  if (!standIn) return false;
  const { values, place } = standIn;
  // It has no instance of anything, so what an earlier run made in it is no longer wanted.
  for (const key of frame.tree.module.resources.keys()) frame.expansions.set(key, NONE);
  for (const name of frame.tree.children.keys())
    frame.calls.set(name, { expansion: NONE, frames: new Map(), views: new Map() });
  for (const { name, constraint, sensitive, ephemeral, range } of frame.tree.module.outputs.values()) {
    const given = (values && isMapping(values) && values.entries.get(name)) || Value.null();
    const marks = (values?.marks ?? 0) | (sensitive ? SENSITIVE : 0) | (ephemeral ? EPHEMERAL : 0);
    try {
      frame.values.set(`output.${name}`, mark(constraint ? applyConstraint(given, constraint) : given, marks));
    } catch (thrown) {
      if (!(thrown instanceof ValueError)) throw thrown;
      const detail = `The value at ${place} does not fit this output's type: ${thrown.message}.`;
      throw new DiagnosticError(error("Invalid output value", detail, range));
    }
  }
  return true;
}
