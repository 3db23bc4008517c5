import { Value } from "@terrace/values";
import { validateArguments } from "./arguments.ts";
import type { ResourceClient } from "./client.ts";
import { idOf } from "./objects.ts";
import type { Site } from "./sites.ts";

/** Reads a data source whose arguments are known. Halts on an error. */
export async function readData(site: Site, client: ResourceClient, config: Value): Promise<Value> {
  const { address, scope } = site;
  await validateArguments(site, config, client.provider);
  scope.run.emit({ kind: "apply-start", address, action: "read" });
  try {
    const value = await client.readData(config);
    scope.run.emit({ kind: "apply-complete", address, action: "read", id: idOf(value) });
    return value;
  } catch (thrown) {
    scope.run.emit({ kind: "apply-errored", address, action: "read" });
    throw thrown;
  }
}

/** Inside a check block, a data source that its provider cannot read gives a warning, and the check fails. */
export async function asAdvice(site: Site, read: () => Promise<Value>): Promise<Value> {
  const { check } = site.node.block;
  if (check === undefined) return read();
  const { report } = site.scope.run;
  report.soften(site.name);
  try {
    return await read();
  } catch (thrown) {
    report.caught(thrown);
    const cause = report.diagnostics.findLast(({ address }) => address === site.name);
    if (cause) site.scope.frame.unreadChecks.set(check, `${cause.summary}: ${cause.detail}`);
    return Value.unknown();
  }
}
