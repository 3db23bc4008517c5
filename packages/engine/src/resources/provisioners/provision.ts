import { formatResourceInstance, type ResourceInstance } from "@terrace/addrs";
import { blockOf } from "@terrace/addrs/internal";
import type { Provisioner, ResourceBlock } from "@terrace/config";
import {
  checkProvisionerArguments,
  connectionOf,
  provisionerSchema,
  unknownProvisioners,
} from "@terrace/config/internal";
import { type Diagnostic, error, messageOf, warning } from "@terrace/diagnostics";
import type { ResourceChange } from "@terrace/plan";
import { deepMarks, EPHEMERAL, isWhollyKnown, type Value } from "@terrace/values";
import { Frame } from "../../run/frame.ts";
import type { Run } from "../../run/run.ts";
import { InstanceScope } from "../../run/scope.ts";
import { removalOf } from "../removals.ts";
import type { ProvisionerCall } from "./job.ts";
import { localJob } from "./local-exec.ts";
import { remoteJob } from "./remote.ts";

/** A resource or a `removed` block. */
export type Provisioned = Pick<ResourceBlock, "provisioners" | "connection">;

function detailOf(thrown: unknown, hidden: string | undefined): string {
  const cause = thrown instanceof Error && typeof thrown.cause === "string" ? thrown.cause : undefined;
  if (cause === undefined) return messageOf(thrown);
  return hidden ? `${messageOf(thrown)} ${hidden}.` : `${messageOf(thrown)}\n\n${cause}`;
}

async function execute(call: ProvisionerCall, address: ResourceInstance): Promise<void> {
  const { run } = call.scope;
  const { type, range, onFailure } = call.provisioner;
  const job = await (type === "local-exec" ? localJob : remoteJob)(call);
  const marks = deepMarks(call.config);
  const hidden = marks
    ? `(output suppressed due to ${marks & EPHEMERAL ? "ephemeral" : "sensitive"} value in config)`
    : undefined;
  const say = (line: string): void => run.emit({ kind: "provision-output", address, provisioner: type, line });

  run.emit({ kind: "provision-start", address, provisioner: type });
  for (const line of hidden && job.opening.length > 0 ? [hidden] : job.opening) say(line);
  try {
    await job.run(hidden ? () => {} : say);
    run.emit({ kind: "provision-complete", address, provisioner: type });
  } catch (thrown) {
    run.emit({ kind: "provision-errored", address, provisioner: type });
    const failure = (onFailure === "fail" ? error : warning)(
      `${type} provisioner error`,
      detailOf(thrown, hidden),
      range,
    );
    run.report.check([{ ...failure, address: formatResourceInstance(address) }]);
  }
}

async function evaluateArguments(provisioner: Provisioner, scope: InstanceScope): Promise<Value> {
  const { type, body, range } = provisioner;
  const { run } = scope;
  const schema = provisionerSchema(type) ?? run.report.halt(unknownProvisioners([provisioner])[0] as Diagnostic);
  const config = await run.evaluateBody(body, schema, scope);
  if (!isWhollyKnown(config))
    run.report.halt(error(`Invalid ${type} provisioner configuration`, "Every argument must be known.", range));
  run.report.check(checkProvisionerArguments(provisioner, config));
  return config;
}

/** Runs a block's provisioners of one moment, in order. Halts at the first failure that is not to be passed over. */
export async function provision(
  { provisioners, connection }: Provisioned,
  when: Provisioner["when"],
  address: ResourceInstance,
  scope: InstanceScope,
): Promise<void> {
  for (const provisioner of provisioners) {
    if (provisioner.when !== when) continue;
    const config = await evaluateArguments(provisioner, scope);
    await execute({ provisioner, config, connection: connectionOf(provisioner, connection), scope }, address);
  }
}

/**
 * The block whose destroy-time provisioners a deletion runs, if it has any, and their scope. They may use only the object
 * and its key, so they need no living module instance.
 */
export function destroyProvisioning(
  run: Run,
  { address, before }: ResourceChange,
): { block: Provisioned; scope: InstanceScope } | undefined {
  const node = run.program.resources.get(blockOf(address));
  const removal = node ? undefined : removalOf(run.program.tree, address);
  const [tree, block] = [node?.tree ?? removal?.tree, node?.block ?? removal?.statement];
  if (!tree || !block?.provisioners.some(({ when }) => when === "destroy")) return undefined;
  return { block, scope: new InstanceScope(run, new Frame(tree), { key: address.key }).withSelf(before) };
}
