import { formatResource } from "@terrace/addrs";
import type { ModuleCall, ModuleTree, Repetition, ResourceBlock } from "@terrace/config";
import type { ReferenceExpression } from "@terrace/parser";
import type { Schemas } from "@terrace/schema";
import type { JsonInput } from "@terrace/values";
import { bodyToJson, byName, expressionToJson, prefixesOf } from "./expressions.ts";
import { ProviderConfigs } from "./provider-configs.ts";
import { knownPart, unlessEmpty } from "./values.ts";

interface Surroundings {
  readonly schemas: Schemas;
  readonly providers: ProviderConfigs;
}

/** The `configuration` part of a plan's JSON: each expression's constant value or its references. */
export function configurationToJson(tree: ModuleTree, schemas: Schemas): JsonInput {
  const providers = new ProviderConfigs(tree);
  return {
    provider_config: unlessEmpty(providers.toJson(schemas)),
    root_module: moduleToJson(tree, { schemas, providers }),
  };
}

const table = <T>(entries: ReadonlyMap<string, T>, convert: (entry: T) => JsonInput) =>
  unlessEmpty(byName([...entries].map(([name, entry]) => [name, convert(entry)] as const)));

const dependsOnToJson = (references: readonly ReferenceExpression[]) =>
  unlessEmpty(references.map((reference) => prefixesOf(reference).at(-1) ?? reference.name));

/** One that is neither constant nor refers to anything is left out. */
function repetitionToJson(repetition: Repetition | undefined) {
  const expression = repetition && expressionToJson(repetition.expression);
  const isEmpty = Object.values(expression ?? {}).every((field) => field === undefined);
  return repetition && !isEmpty ? { [`${repetition.kind}_expression`]: expression } : undefined;
}

function moduleToJson(tree: ModuleTree, around: Surroundings): JsonInput {
  const { outputs, resources, calls, variables, actions = [] } = tree.module;
  const blocks = [...byName(resources).values()];
  const inOrder = ["managed", "data", "ephemeral"].flatMap((mode) => blocks.filter((block) => block.mode === mode));
  return {
    outputs: table(outputs, (output) => ({
      sensitive: output.sensitive || undefined,
      expression: expressionToJson(output.expression),
      depends_on: dependsOnToJson(output.dependsOn),
      description: output.description || undefined,
    })),
    resources: unlessEmpty(inOrder.map((block) => resourceToJson(tree, block, around))),
    module_calls: table(calls, (call) => callToJson(call, tree.children.get(call.name), around)),
    variables: table(variables, (variable) => ({
      default: variable.default && knownPart(variable.default),
      description: variable.description || undefined,
      sensitive: variable.sensitive || undefined,
    })),
    actions: unlessEmpty(
      Array.from(byName(actions), ([address, { type, name, provider, repetition }]) => ({
        address,
        type,
        name,
        provider_config_key: around.providers.keyOf(tree, provider),
        ...repetitionToJson(repetition),
      })),
    ),
  };
}

function resourceToJson(tree: ModuleTree, block: ResourceBlock, { schemas, providers }: Surroundings): JsonInput {
  const { mode, type, name } = block;
  const schema = schemas.get(block.providerAddress)?.resource(mode, type);
  return {
    address: formatResource(block),
    mode,
    type,
    name,
    provider_config_key: providers.keyOf(tree, block.provider),
    provisioners: unlessEmpty(
      block.provisioners.map((provisioner) => ({
        type: provisioner.type,
        expressions: unlessEmpty(bodyToJson(provisioner.body, undefined)),
      })),
    ),
    expressions: unlessEmpty(bodyToJson(block.body, schema?.block)),
    schema_version: schema?.version ?? 0,
    ...repetitionToJson(block.repetition),
    depends_on: dependsOnToJson(block.dependsOn),
  };
}

const callToJson = (call: ModuleCall, child: ModuleTree | undefined, around: Surroundings): JsonInput => ({
  source: child?.sourceText,
  expressions: table(call.arguments, ({ expression }) => expressionToJson(expression)),
  ...repetitionToJson(call.repetition),
  module: child && moduleToJson(child, around),
  version_constraint: child?.versionConstraint,
  depends_on: dependsOnToJson(call.dependsOn),
});
