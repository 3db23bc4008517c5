import type { InputValue } from "@terrace/config";
import type { Value } from "@terrace/values";
import type { ResourceNode, VariableNode } from "../program/nodes.ts";
import { resolveSites, type Site, sitesOf } from "../resources/sites.ts";
import type { Frame } from "../run/frame.ts";
import { type Mode, VARIABLES_ONLY } from "../run/mode.ts";
import { anyValueOf, checkedValueOf, inputOf } from "../run/named-values.ts";
import type { Run } from "../run/run.ts";

/** Where an evaluation takes the resources' values from. */
export interface ResourceValues {
  valueOfSite(site: Site): Value | Promise<Value>;
  /** May correct what references to the whole block see. */
  afterBlock?(run: Run, node: ResourceNode): void;
}

async function variable(run: Run, node: VariableNode, frame: Frame): Promise<void> {
  const input = await inputOf(run, node, frame);
  frame.values.set(node.key, input || node.variable.default ? checkedValueOf(run, node, input) : anyValueOf(node));
}

/** Works out values, and plans and changes nothing. Whatever is missing or fails is unknown. */
export const evaluating = (
  inputs: ReadonlyMap<string, InputValue>,
  context: Mode["context"],
  { valueOfSite, afterBlock }: ResourceValues,
): Mode => ({
  inputs,
  context,
  conditions: VARIABLES_ONLY,
  goesOnAfterFailure: true,
  variable,
  async resource(run, node) {
    const sites = await sitesOf(run, node);
    if (!sites) return false;
    const succeeded = await resolveSites(run, node, sites, valueOfSite);
    afterBlock?.(run, node);
    return succeeded;
  },
});
