import type { ResourceBlock } from "@terrace/config";
import { checkProvisionerArguments, provisioningBodies, unknownProvisioners } from "@terrace/config/internal";
import type { InstanceScope } from "../run/scope.ts";

/** Reports what is wrong with a resource's provisioners and connections, whether or not they can be run. Never halts. */
export async function validateProvisioners(block: ResourceBlock, scope: InstanceScope): Promise<void> {
  const { run } = scope;
  run.report.add(unknownProvisioners(block.provisioners));
  for (const { body, schema, provisioner } of provisioningBodies(block)) {
    if (!schema) continue;
    await run.report.attempt(async () => {
      const config = await run.evaluateBody(body, schema, scope);
      if (provisioner) run.report.add(checkProvisionerArguments(provisioner, config));
    }, block.range);
  }
}
