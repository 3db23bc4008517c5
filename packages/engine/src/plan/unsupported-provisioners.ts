import { formatResourceInstance } from "@terrace/addrs";
import type { Provisioner } from "@terrace/config";
import { connectionOf } from "@terrace/config/internal";
import { type Diagnostic, error, hasErrors } from "@terrace/diagnostics";
import { evaluateExpression } from "@terrace/evaluator";
import { splitBody } from "@terrace/parser";
import type { Plan, ResourceChange } from "@terrace/plan";
import { DECIDING_ARGUMENTS, lackingFor } from "../resources/provisioners/connection.ts";
import { destroyProvisioning, type Provisioned } from "../resources/provisioners/provision.ts";
import { sitesIn } from "../resources/sites.ts";
import type { Run } from "../run/run.ts";
import type { InstanceScope } from "../run/scope.ts";

/** One object's turn at the provisioners of one moment. */
interface Provisioning {
  readonly block: Provisioned;
  readonly when: Provisioner["when"];
  readonly name: string;
  readonly scope: InstanceScope;
}

const isRemote = ({ type }: Provisioner): boolean => type !== "local-exec";

function* atCreation(run: Run, { changes }: Plan): Iterable<Provisioning> {
  const nodes = [...run.program.resources.values()].filter(({ block }) => block.provisioners.some(isRemote));
  const creations = nodes.length > 0 ? changes.filter(({ action }) => action.includes("create")) : [];
  const planned = new Map(creations.map(({ address, after }) => [formatResourceInstance(address), after]));
  for (const node of planned.size > 0 ? nodes : []) {
    for (const { name, scope } of sitesIn(run, node, run.framesOf(node.tree))) {
      const self = planned.get(name);
      if (self) yield { block: node.block, when: "create", name, scope: scope.withSelf(self) };
    }
  }
}

/** A tainted or deposed object is deleted without its provisioners. */
function* atDeletion(run: Run, { changes, priorState }: Plan): Iterable<Provisioning> {
  const deletesCurrent = ({ action, deposed }: ResourceChange) =>
    (action === "delete" || action === "delete-then-create") && deposed === undefined;
  for (const change of changes.filter(deletesCurrent)) {
    const found = destroyProvisioning(run, change);
    if (!found) continue;
    const name = formatResourceInstance(change.address);
    if (!priorState.instances.get(name)?.current?.tainted) yield { ...found, when: "destroy", name };
  }
}

/** An argument that fails now is left to the apply: it may read a file that the apply is yet to write. */
function lackingIn(provisioner: Provisioner, { block, scope }: Provisioning): string | undefined {
  if (!scope.run.environment.runRemote)
    return `The engine was given no runRemote, for the ${JSON.stringify(provisioner.type)} provisioner`;
  const body = connectionOf(provisioner, block.connection);
  for (const [name, { expression }] of body ? splitBody(body, { attributes: DECIDING_ARGUMENTS }).attributes : []) {
    const { value, diagnostics } = evaluateExpression(expression, scope);
    const lacking = hasErrors(diagnostics) ? undefined : lackingFor(name, value);
    if (lacking) return `Terrace does not support ${lacking}`;
  }
  return undefined;
}

/** One error for each provisioner that the plan would run and Terrace cannot, so that no apply stops halfway at one. */
export function unsupportedProvisioners(run: Run, plan: Plan): Diagnostic[] {
  const refusals = new Map<Provisioner, Diagnostic>();
  for (const turn of [...atCreation(run, plan), ...atDeletion(run, plan)]) {
    for (const provisioner of turn.block.provisioners) {
      if (provisioner.when !== turn.when || !isRemote(provisioner) || refusals.has(provisioner)) continue;
      const lacking = lackingIn(provisioner, turn);
      const detail = `${lacking}, which this plan would need to ${turn.when} ${turn.name}.`;
      if (lacking) refusals.set(provisioner, error("Unsupported feature", detail, provisioner.range));
    }
  }
  return [...refusals.values()];
}
