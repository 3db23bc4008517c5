import { encodeChecks, encodeOutputs } from "./encode.ts";
import { encodeExtra, encodeResource } from "./encode-resource.ts";
import type { State } from "./state.ts";

/** Whether two states would be written alike, apart from their lineage and serial. */
export function sameContent(a: State, b: State): boolean {
  if (a.instances.size !== b.instances.size) return false;
  for (const [address, instance] of a.instances) {
    const other = b.instances.get(address);
    if (other !== instance && (!other || encodeResource([instance]) !== encodeResource([other]))) return false;
  }
  return (
    encodeOutputs(a) === encodeOutputs(b) &&
    encodeChecks(a.checks) === encodeChecks(b.checks) &&
    encodeExtra(a.extra) === encodeExtra(b.extra)
  );
}
