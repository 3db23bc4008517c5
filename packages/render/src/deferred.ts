import { type DeferredChange, schemaOf } from "@terrace/plan";
import type { BlockSchema, Schemas } from "@terrace/schema";
import { isMapping, mark, markedPaths, markPaths, SENSITIVE, Value } from "@terrace/values";
import { renderResource } from "./resource.ts";
import { type Paint, printable } from "./style.ts";

const CAUSES: Record<DeferredChange["reason"], string> = {
  instance_count_unknown: ", which is not known yet",
  provider_config_unknown: ", which is not known yet",
  deferred_prereq: "",
};

/** Leaves out what the provider will fill in. It has not been asked yet, so it might also keep those values. */
function argumentsIn(planned: Value, schema: BlockSchema | undefined): Value {
  if (!isMapping(planned)) return planned;
  const given = [...planned.entries].filter(
    ([name, value]) => value.kind !== "unknown" || !schema?.attributes.get(name)?.computed,
  );
  return mark(Value.object(new Map(given)), planned.marks);
}

/** What waits and for what, with its arguments as far as they are known. No tool may take it for a planned change. */
export function renderDeferred(change: DeferredChange, schemas: Schemas, margin: string, paint: Paint): string {
  const { address, resource, provider, action, reason, waitsFor } = change;
  const title = action === "delete" ? `The deletion of ${address} is deferred` : `${address} is deferred`;
  const remark = `# (it waits for ${waitsFor}${CAUSES[reason]})`;
  const heading = `\n  ${paint.bold(printable(`# ${title}`))}\n  ${paint.dim(printable(remark))}`;
  if (action === "delete") return heading;
  const schema = schemaOf(schemas, provider, resource)?.block;
  const given = markPaths(argumentsIn(change.after, schema), markedPaths(change.before, SENSITIVE), SENSITIVE);
  const body = renderResource(
    { resource, schema, before: change.before, after: given, unplanned: true },
    margin,
    paint,
  );
  return `${heading}\n  ${paint.cyan("?")} ${body}`;
}
