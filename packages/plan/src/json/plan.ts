import { formatModuleInstance, formatResourceInstance, LANGUAGE_VERSION } from "@terrace/addrs";
import type { ModuleTree } from "@terrace/config";
import type { Schemas } from "@terrace/schema";
import { compareStrings, isWhollyKnown, type JsonInput, stringifyJson, typeToJson, type Value } from "@terrace/values";
import { jsonTexts } from "../json-texts.ts";
import type { Action, DeferredChange, OutputChange, Plan, ResourceChange } from "../plan.ts";
import { schemaOf } from "../stored-value.ts";
import { checksToJson } from "./checks.ts";
import { configurationToJson } from "./configuration.ts";
import { invocationToJson } from "./invocations.ts";
import { asText, instanceFields, ModuleListing } from "./modules.ts";
import { stateDocument } from "./state.ts";
import { knownPart, sensitiveMask, unknownMask, unlessEmpty } from "./values.ts";

/** A plan as `terraform show -json` prints it, sensitive values included. */
export function planToJson(plan: Plan, tree: ModuleTree, schemas: Schemas): string {
  return stringifyJson(planDocument(plan, tree, schemas));
}

/** The text of `planToJson` in parts. */
export const planJsonTexts = (plan: Plan, tree: ModuleTree, schemas: Schemas): Iterable<string> =>
  jsonTexts(planDocument(plan, tree, schemas), stringifyJson);

function planDocument(plan: Plan, tree: ModuleTree, schemas: Schemas): JsonInput {
  const outputs = plan.outputs.toSorted((a, b) => compareStrings(a.name, b.name));
  // A data source that is no longer read only leaves the state.
  const changes = plan.changes.filter(({ address, action }) => address.mode !== "data" || action !== "delete");
  return {
    format_version: "1.2",
    terraform_version: LANGUAGE_VERSION,
    variables: unlessEmpty(variablesToJson(plan, tree)),
    planned_values: plannedValues(changes, outputs, schemas),
    resource_drift: unlessEmpty(plan.drift.map(resourceChangeToJson)),
    resource_changes: unlessEmpty(changes.map(resourceChangeToJson)),
    deferred_changes: unlessEmpty(plan.deferred.map(deferredToJson)),
    action_invocations: plan.invocations?.map(invocationToJson),
    output_changes: unlessEmpty(new Map(outputs.map((output) => [output.name, outputChangeToJson(output)]))),
    prior_state: stateDocument(plan.priorState, schemas),
    configuration: configurationToJson(tree, schemas),
    relevant_attributes: unlessEmpty(
      plan.relevantAttributes.map(({ resource, path }) => ({ resource, attribute: path })),
    ),
    checks: checksToJson(plan.checks),
    timestamp: plan.timestamp.toISOString().replace(/\.\d+Z$/, "Z"),
    applyable: plan.applyable,
    complete: plan.complete,
    errored: plan.errored,
  };
}

function variablesToJson(plan: Plan, { module }: ModuleTree): Map<string, JsonInput> {
  const values = new Map(plan.variables);
  for (const [name, variable] of module.variables) {
    if (!values.has(name) && variable.default && !plan.ephemeralVariables.includes(name))
      values.set(name, variable.default);
  }
  const inOrder = [...values].sort(([a], [b]) => compareStrings(a, b));
  return new Map(inOrder.map(([name, value]) => [name, { value: knownPart(value) }]));
}

const identityOf = (identity: Value | undefined) =>
  identity && identity.kind !== "null" ? knownPart(identity) : undefined;

function plannedValues(
  changes: readonly ResourceChange[],
  outputs: readonly OutputChange[],
  schemas: Schemas,
): JsonInput {
  const listing = new ModuleListing();
  for (const { address, provider, action, deposed, after, afterIdentity } of changes) {
    if (action === "delete" || action === "forget" || deposed) continue;
    const schema = schemaOf(schemas, provider, address);
    const identity = identityOf(afterIdentity);
    listing.add(address, provider, {
      schema_version: schema?.version ?? 0,
      values: knownPart(after) ?? undefined,
      sensitive_values: sensitiveMask(after),
      identity_schema_version: identity && (schema?.identity?.version ?? 0),
      identity,
    });
  }
  const planned = new Map<string, JsonInput>();
  for (const { name, action, sensitive, after } of outputs) {
    const known = isWhollyKnown(after) ? { type: typeToJson(after.type), value: knownPart(after) } : {};
    if (action !== "delete") planned.set(name, { sensitive, ...known });
  }
  return { outputs: unlessEmpty(planned), root_module: listing.toJson() };
}

const sidesToJson = ({ action, before, after }: { action: Action; before: Value; after: Value }) => ({
  actions: action.split("-then-"),
  before: knownPart(before),
  after: knownPart(after),
  after_unknown: isWhollyKnown(after) ? {} : unknownMask(after),
  before_sensitive: sensitiveMask(before),
  after_sensitive: sensitiveMask(after),
});

const resourceChangeToJson = (change: ResourceChange): JsonInput =>
  asText({
    address: formatResourceInstance(change.address),
    previous_address: change.previousAddress && formatResourceInstance(change.previousAddress),
    module_address: formatModuleInstance(change.address.module) || undefined,
    ...instanceFields(change.address, change.provider),
    deposed: change.deposed,
    change: {
      ...sidesToJson(change),
      replace_paths: unlessEmpty(change.replacePaths),
      importing: change.importing && { id: change.importing.id, identity: identityOf(change.importing.identity) },
      generated_config: change.generatedConfig,
      before_identity: identityOf(change.beforeIdentity),
      after_identity: identityOf(change.afterIdentity),
    },
    action_reason: change.reason,
  });

const deferredToJson = (deferred: DeferredChange): JsonInput => ({
  reason: deferred.reason,
  resource_change: {
    address: deferred.address,
    module_address: deferred.module || undefined,
    ...instanceFields({ ...deferred.resource, module: [], key: undefined }, deferred.provider),
    index_unknown: deferred.address.endsWith("[*]") || undefined,
    change: sidesToJson(deferred),
  },
});

const outputChangeToJson = (output: OutputChange): JsonInput => ({
  ...sidesToJson(output),
  after_unknown: isWhollyKnown(output.after) ? false : unknownMask(output.after),
  before_sensitive: output.sensitive || output.wasSensitive,
  after_sensitive: output.sensitive || output.wasSensitive,
});
