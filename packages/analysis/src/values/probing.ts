import { type ResourceBlock, readInputs, readVariablesFile } from "@terrace/config";
import { hasErrors } from "@terrace/diagnostics";
import { type Probe, probeTree } from "@terrace/engine/internal";
import type { BlockSchema } from "@terrace/schema";
import { isMapping, isOpen, isSequence, mapChildren, mark, SENSITIVE, Value } from "@terrace/values";
import { type Snapshot, variableFilesOf } from "../model/snapshot.ts";

/** One digit too many in a `count` must not stall the editor. Past these, a block's instances count as unknown. */
export const MOST_INSTANCES = { ofBlock: 1000, inAll: 20_000 };

/** Marks what a schema calls secret. `value` is as written: an object, or any nesting of collections of them. */
function withSecrets(
  value: Value,
  schema: Pick<BlockSchema, "attributes"> & Partial<BlockSchema>,
  isMap = false,
): Value {
  if (!isMapping(value) && !isSequence(value)) return value;
  return mapChildren(value, (part, step) => {
    if (typeof step !== "string" || (isMap && !isOpen(value))) return withSecrets(part, schema);
    const [attribute, block] = [schema.attributes.get(step), schema.blocks?.get(step)];
    if (attribute?.sensitive || attribute?.writeOnly) return mark(part, SENSITIVE);
    if (attribute?.nested) return withSecrets(part, attribute.nested, attribute.nested.nesting === "map");
    return block ? withSecrets(part, block.block, block.nesting === "map") : part;
  });
}

/** A broken variable file may have set any variable, so only those that a later file sets are known. */
function inputsOf({ tree, options, root }: Snapshot): ReturnType<typeof readInputs>["inputs"] {
  const { inputs } = readInputs(tree.module, options.given);
  const files = variableFilesOf(root).map(readVariablesFile);
  const lastBroken = files.findLastIndex(({ diagnostics }) => hasErrors(diagnostics));
  for (const name of lastBroken < 0 ? [] : tree.module.variables.keys())
    if (!files.slice(lastBroken + 1).some(({ given }) => given.has(name))) inputs.set(name, { value: Value.unknown() });
  return inputs;
}

async function evaluate(snapshot: Snapshot): Promise<Probe> {
  const { tree, options } = snapshot;
  const schemas = await snapshot.schemas();
  let left = MOST_INSTANCES.inAll;
  return probeTree(
    { tree, inputs: inputsOf(snapshot), host: options.host, workspace: options.workspace },
    {
      withSecrets({ providerAddress, mode, type }: ResourceBlock, written) {
        const schema = schemas.get(providerAddress)?.resource(mode, type)?.block;
        return schema ? withSecrets(written, schema) : written;
      },
      admits(instances) {
        const fits = instances <= Math.min(left, MOST_INSTANCES.ofBlock);
        if (fits) left -= instances;
        return fits;
      },
    },
  );
}

const probes = new WeakMap<Snapshot, Promise<Probe>>();

/** The root module evaluated with its variables' values, once something asks. No provider is called. */
export function probeOf(snapshot: Snapshot): Promise<Probe> {
  const probe = probes.get(snapshot) ?? evaluate(snapshot);
  probes.set(snapshot, probe);
  return probe;
}
