import { formatResourceInstance, type ResourceInstance } from "@terrace/addrs";
import { type Diagnostic, error, type Range } from "@terrace/diagnostics";
import type { Expression } from "@terrace/parser";
import type { ResourceChange } from "@terrace/plan";
import type { ProviderObject } from "@terrace/providers";
import {
  convert,
  deepMarks,
  formatLiteral,
  isMapping,
  isSequence,
  isWhollyKnown,
  type Type,
  type Value,
  ValueError,
} from "@terrace/values";
import type { ImportNode } from "../program/nodes.ts";
import { type Instance, SINGLE } from "../run/frame.ts";
import type { Run } from "../run/run.ts";
import type { InstanceScope } from "../run/scope.ts";
import type { ResourceClient } from "./client.ts";
import { idOf } from "./objects.ts";

/** One object that an `import` block asks for. */
export interface ImportRequest {
  readonly address: ResourceInstance;
  readonly target: { readonly id: string } | { readonly identity: Value };
  readonly node?: ImportNode | undefined;
}

/** What an import's events say of its target. */
export function importFields({ id, identity }: NonNullable<ResourceChange["importing"]>): {
  id?: string | undefined;
  identity?: string;
} {
  if (!identity || !isMapping(identity)) return { id };
  const textOf = (part: Value): string =>
    part.kind === "null" ? "<null>" : part.kind === "string" ? part.value : formatLiteral(part);
  return { identity: Array.from(identity.entries, ([name, part]) => `${name}=${textOf(part)}`).join() };
}

function instancesOf(value: Value): Instance[] | undefined {
  if (isMapping(value)) return Array.from(value.entries, ([key, each]) => ({ key, each }));
  if (!isSequence(value)) return undefined;
  return value.items.map((each, index) => ({
    key: value.kind === "set" && each.kind === "string" ? each.value : index,
    each,
  }));
}

/** The error for a `for_each` that an import cannot use. */
export const invalidImportForEach = (forEach: Range | undefined): Diagnostic =>
  error(
    "Invalid for_each argument",
    "An import's for_each must be a map, set or list that is known while planning, and not sensitive.",
    forEach,
  );

/** The repetitions of an `import` block, or nothing while they are not known. Halts on an error. */
export async function importRepetitions(
  forEach: Expression | undefined,
  scope: InstanceScope,
): Promise<Instance[] | undefined> {
  if (!forEach) return [SINGLE];
  const value = await scope.run.evaluate(forEach, scope);
  if (!isWhollyKnown(value)) return undefined;
  return (value.marks === 0 ? instancesOf(value) : undefined) ?? scope.run.report.halt(invalidImportForEach(forEach));
}

/** An `import` block's id or identity, or nothing while it is not known. Halts on an error. */
export async function importArgument(
  type: Type,
  expression: Expression,
  what: string,
  scope: InstanceScope,
): Promise<Value | undefined> {
  const refuse = (why: string): never =>
    scope.run.report.halt(error(`Invalid import ${what} argument`, why, expression));
  const value = await scope.run.evaluate(expression, scope);
  if (!isWhollyKnown(value)) return undefined;
  if (deepMarks(value)) refuse("It is shown in the plan, so it can be neither sensitive nor ephemeral.");
  if (value.kind === "null" || (value.kind === "string" && value.value === "")) refuse("It is null or empty.");
  try {
    return convert(value, type);
  } catch (thrown) {
    if (!(thrown instanceof ValueError)) throw thrown;
    return refuse(`It has the wrong type: ${thrown.message}.`);
  }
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
  run.emit({ kind: "import-start", address, ...importFields(target) });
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
