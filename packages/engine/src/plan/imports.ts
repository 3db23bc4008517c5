import { formatResourceInstance, type InstanceKey, type ResourceInstance, targetFromExpression } from "@terrace/addrs";
import { error, type Range } from "@terrace/diagnostics";
import { evaluateExpression } from "@terrace/evaluator";
import type { Expression } from "@terrace/parser";
import type { ProviderObject } from "@terrace/providers";
import {
  convert,
  deepMarks,
  isMapping,
  isSequence,
  isWhollyKnown,
  Numbers,
  Type,
  type Value,
  ValueError,
} from "@terrace/values";
import type { ImportNode } from "../program/nodes.ts";
import type { ResourceClient } from "../resources/client.ts";
import { idOf, toStored, UNTRACKED } from "../resources/objects.ts";
import { type Instance, SINGLE } from "../run/frame.ts";
import type { Run } from "../run/run.ts";
import { InstanceScope } from "../run/scope.ts";
import { inEachFrame } from "../run/walk.ts";
import type { Planner } from "./planner.ts";

/** One object that an `import` block asks for. */
export interface ImportRequest {
  readonly address: ResourceInstance;
  readonly target: { readonly id: string } | { readonly identity: Value };
  readonly node?: ImportNode | undefined;
}

function instancesOf(value: Value): Instance[] | undefined {
  if (isMapping(value)) return Array.from(value.entries, ([key, each]) => ({ key, each }));
  if (!isSequence(value)) return undefined;
  return value.items.map((each, index) => ({
    key: value.kind === "set" && each.kind === "string" ? each.value : index,
    each,
  }));
}

async function repetitionsOf(forEach: Expression | undefined, scope: InstanceScope): Promise<Instance[]> {
  if (!forEach) return [SINGLE];
  const value = await scope.run.evaluate(forEach, scope);
  if (!isWhollyKnown(value) && scope.run.phase.name === "validate") return [{ key: undefined, placeholder: true }];
  const instances = isWhollyKnown(value) && value.marks === 0 ? instancesOf(value) : undefined;
  const detail = "An import's for_each must be a map, set or list that is known while planning, and not sensitive.";
  return instances ?? scope.run.report.halt(error("Invalid for_each argument", detail, forEach));
}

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
  const refuse = (why: string): never =>
    scope.run.report.halt(error(`Invalid import ${what} argument`, why, expression));
  const value = await scope.run.evaluate(expression, scope);
  if (!isWhollyKnown(value) && scope.run.phase.name === "validate") return value;
  if (!isWhollyKnown(value))
    refuse("It must be known while planning, but it depends on a value that only an apply gives.");
  if (deepMarks(value)) refuse("It is shown in the plan, so it can be neither sensitive nor ephemeral.");
  if (value.kind === "null" || (value.kind === "string" && value.value === "")) refuse("It is null or empty.");
  try {
    return convert(value, type);
  } catch (thrown) {
    if (!(thrown instanceof ValueError)) throw thrown;
    return refuse(`It has the wrong type: ${thrown.message}.`);
  }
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

/** Finds what is wrong with an `import` block whatever the variables and the state hold. */
export async function validateImport(run: Run, { statement, tree, targetBlock }: ImportNode): Promise<void> {
  const { to, id, forEach, block } = statement;
  // In the root module, a plan may still be asked to generate the block.
  if (tree.path.length + block.module.length > 0 && !run.program.resources.has(targetBlock)) {
    const detail = `The configuration has no ${targetBlock} to import to.`;
    run.report.add([error("Configuration for import target does not exist", detail, to)]);
  }
  await inEachFrame(run, run.framesOf(tree), async (frame) => {
    for (const instance of await repetitionsOf(forEach, new InstanceScope(run, frame)))
      if (id) await knownAs(Type.string, id, "id", new InstanceScope(run, frame, instance));
  });
}

/** Works out which objects an `import` block names, in every instance of the module that it is written in. */
export function collectImports({ run, imports, prior }: Planner, node: ImportNode): Promise<boolean> {
  const { to, forEach } = node.statement;
  return inEachFrame(run, run.framesOf(node.tree), async (frame) => {
    for (const instance of await repetitionsOf(forEach, new InstanceScope(run, frame))) {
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

/** Asks the provider for an existing object, and reads it. Halts if there is none. */
export async function fetchObject(
  run: Run,
  client: ResourceClient,
  { address, target }: ImportRequest,
  range?: Range,
): Promise<ProviderObject> {
  const refuse = (summary: string, detail: string): never =>
    run.report.halt({ ...client.problem(summary, detail), range });
  run.emit({ kind: "import-start", address, id: "id" in target ? target.id : undefined });
  const reply = await client.provider.import(address.type, target);
  client.check(reply);
  const [stub, ...others] = reply.objects;
  if (others.length > 0)
    refuse("Multiple import states not supported", "The provider returned several objects for this one import.");
  run.emit({ kind: "refresh-start", address, id: stub && idOf(stub.value) });
  const object = stub && stub.value.kind !== "null" ? await client.read(stub) : client.absent;
  if (object.value.kind === "null") {
    refuse(
      "Cannot import non-existent remote object",
      `The provider found nothing to import as ${formatResourceInstance(address)}. Check the id, and the provider's account and region.`,
    );
  }
  run.emit({ kind: "refresh-complete", address, id: idOf(object.value) });
  run.emit({ kind: "import-complete", address, id: idOf(object.value) });
  return object;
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
