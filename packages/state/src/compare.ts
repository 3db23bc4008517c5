import { parseJson, stringifyJson } from "@terrace/values";
import { encodeChecks, encodeOutputs } from "./encode.ts";
import { encodeExtra, encodeResource } from "./encode-resource.ts";
import type { State } from "./state.ts";

/** Programs differ in which characters they escape. */
const sameJson = (a: string, b: string): boolean =>
  a === b || stringifyJson(parseJson(a)) === stringifyJson(parseJson(b));

/** Whether two states would be written alike, apart from their lineage and serial. */
export function sameContent(a: State, b: State): boolean {
  if (a.instances.size !== b.instances.size) return false;
  for (const [address, instance] of a.instances) {
    const other = b.instances.get(address);
    if (other !== instance && (!other || !sameJson(encodeResource([instance]), encodeResource([other])))) return false;
  }
  return (
    encodeOutputs(a) === encodeOutputs(b) &&
    encodeChecks(a.checks) === encodeChecks(b.checks) &&
    encodeExtra(a.extra) === encodeExtra(b.extra)
  );
}
