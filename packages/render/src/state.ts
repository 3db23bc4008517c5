import { compareResourceInstances, formatResourceInstance } from "@terrace/addrs";
import { schemaOf, storedValue } from "@terrace/plan";
import type { Schemas } from "@terrace/schema";
import type { State, StoredObject } from "@terrace/state";
import { renderResource } from "./resource.ts";
import { type Paint, plain, printable } from "./style.ts";
import { renderOutputs } from "./value.ts";

/** A state as `show` prints it, in parts that each end a line, so that a large one is never held whole. */
export function* renderState(state: State, schemas: Schemas, paint: Paint = plain): Generator<string> {
  if (state.instances.size === 0 && state.outputs.size === 0) yield "The state file is empty.";
  let gap = "";
  const instances = [...state.instances.values()].sort((a, b) => compareResourceInstances(a.address, b.address));
  for (const { address, provider, current, deposed } of instances) {
    const schema = schemaOf(schemas, provider, address);
    const objects: [string, StoredObject][] = [...deposed].map(([key, object]) => [` (deposed object ${key})`, object]);
    if (current) objects.unshift([current.tainted ? " (tainted)" : "", current]);
    for (const [remark, object] of objects) {
      const value = storedValue(object, schema);
      yield gap + paint.bold(printable(`# ${formatResourceInstance(address)}:${remark}`));
      yield renderResource(
        { resource: address, schema: schema?.block, before: value, after: value, whole: true },
        "",
        paint,
      );
      gap = "\n";
    }
  }
  if (state.outputs.size > 0) yield `${gap}${paint.bold("Outputs:")}\n\n${renderOutputs(state.outputs)}`;
}
