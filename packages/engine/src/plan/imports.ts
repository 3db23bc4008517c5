import { formatResourceInstance, type InstanceKey, targetFromExpression } from "@terrace/addrs";
import { error } from "@terrace/diagnostics";
import { evaluateExpression } from "@terrace/evaluator";
import type { Expression } from "@terrace/parser";
import type { ProviderObject } from "@terrace/providers";
import { Numbers, Type, type Value } from "@terrace/values";
import type { ImportNode } from "../program/nodes.ts";
import type { ResourceClient } from "../resources/client.ts";
import {
  fetchObject,
  type ImportRequest,
  importArgument,
  importRepetitions,
  invalidImportForEach,
} from "../resources/imports.ts";
import { toStored, UNTRACKED } from "../resources/objects.ts";
import { InstanceScope } from "../run/scope.ts";
import { inEachFrame } from "../run/walk.ts";
import type { Planner } from "./planner.ts";

function keyOf(expression: Expression, scope: InstanceScope): InstanceKey {
  const { value, diagnostics } = evaluateExpression(expression, scope);
  scope.run.report.check(diagnostics);
  const key =
    value.kind === "string" ? value.value : value.kind === "number" ? Numbers.toSafeInteger(value.value) : undefined;
  if (key !== undefined && value.marks === 0) return key;
  return scope.run.report.halt(
    error("Invalid import address", "A key must be a known string or whole number that is not sensitive.", expression),
  );
}

async function knownAs(type: Type, expression: Expression, what: string, scope: InstanceScope): Promise<Value> {
  const detail = "It must be known while planning, but it depends on a value that only an apply gives.";
  const value = await importArgument(type, expression, what, scope);
  return value ?? scope.run.report.halt(error(`Invalid import ${what} argument`, detail, expression));
}

async function targetOf(node: ImportNode, scope: InstanceScope): Promise<ImportRequest["target"]> {
  const { id, identity, block, range } = node.statement;
  const { program, report } = scope.run;
  const given = id && (await knownAs(Type.string, id, "id", scope));
  if (given?.kind === "string") return { id: given.value };
  const provider = program.resources.get(node.targetBlock)?.provider ?? program.importProviders.get(node);
  const schema = provider?.schema?.resource("managed", block.resource.type)?.identity;
  if (!identity || !schema)
    return report.halt(
      error("Invalid import identity", `${block.resource.type} has no identity. Import it by id.`, identity ?? range),
    );
  const optional = [...schema.block.attributes].filter(([, { required }]) => !required).map(([name]) => name);
  const type = Type.object(
    [...schema.block.attributes].map(([name, attribute]): [string, Type] => [name, attribute.type]),
    new Set(optional),
  );
  return { identity: await knownAs(type, identity, "identity", scope) };
}

/** Works out which objects an `import` block names, in every instance of the module that it is written in. */
export function collectImports({ run, imports, prior }: Planner, node: ImportNode): Promise<boolean> {
  const { to, forEach } = node.statement;
  return inEachFrame(run, run.framesOf(node.tree), async (frame) => {
    const instances = await importRepetitions(forEach, new InstanceScope(run, frame));
    for (const instance of instances ?? run.report.halt(invalidImportForEach(forEach))) {
      const scope = new InstanceScope(run, frame, instance);
      const relative = targetFromExpression(to, (key) => keyOf(key, scope));
      if (relative.kind !== "resource") continue;
      const { mode, type, name, key } = relative;
      const address = { mode, type, name, key, module: [...frame.address, ...relative.module] };
      const text = formatResourceInstance(address);
      if (imports.has(text))
        run.report.halt(
          error(`Duplicate import configuration for "${text}"`, "An instance can be imported only once.", to),
        );
      // An import that is done may stay in the configuration, even though its id is no longer known.
      const done = prior.instances.get(text)?.current !== undefined;
      imports.set(text, { address, node, target: done ? { id: "" } : await targetOf(node, scope) });
    }
  });
}

/** Imports an object into the plan's prior state. */
export async function importInto(
  planner: Planner,
  client: ResourceClient,
  request: ImportRequest,
): Promise<ProviderObject> {
  const object = await fetchObject(planner.run, client, request, request.node?.statement.range);
  planner.store(client, request.address, undefined, toStored(client.schema, object, UNTRACKED));
  return object;
}
