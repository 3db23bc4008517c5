import { formatResourceInstance } from "@terrace/addrs";
import type { Plan, ResourceChange } from "@terrace/plan";
import { identical, type Path, valueAt } from "@terrace/values";

function differsAt(change: ResourceChange, path: Path): boolean {
  const [before, after] = [valueAt(change.before, path), valueAt(change.after, path)];
  return before && after ? !identical(before, after) : before !== after;
}

/** The drift in attributes that the plan's changes depend on. The rest is noise. */
export function relevantDrift({ drift, relevantAttributes }: Plan): ResourceChange[] {
  if (drift.length === 0) return [];
  const paths = new Map<string, Path[]>();
  for (const { resource, path } of relevantAttributes) {
    const known = paths.get(resource);
    if (known) known.push(path);
    else paths.set(resource, [path]);
  }
  // A resource that is named without a key stands for all its instances.
  return drift.filter((change) =>
    [change.address, { ...change.address, key: undefined }].some((address) =>
      paths.get(formatResourceInstance(address))?.some((path) => differsAt(change, path)),
    ),
  );
}
