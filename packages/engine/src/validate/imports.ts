import { error } from "@terrace/diagnostics";
import { Type } from "@terrace/values";
import type { ImportNode } from "../program/nodes.ts";
import { importArgument, importRepetitions } from "../resources/imports.ts";
import { unknownExpansion } from "../run/expansion.ts";
import type { Run } from "../run/run.ts";
import { InstanceScope } from "../run/scope.ts";
import { inEachFrame } from "../run/walk.ts";

/** Finds what is wrong with an `import` block whatever the variables and the state hold. */
export function validateImport(run: Run, { statement, tree, targetBlock }: ImportNode): Promise<boolean> {
  const { to, id, forEach, block } = statement;
  // In the root module, a plan may still be asked to generate the block.
  if (tree.path.length + block.module.length > 0 && !run.program.resources.has(targetBlock)) {
    const detail = `The configuration has no ${targetBlock} to import to.`;
    run.report.add([error("Configuration for import target does not exist", detail, to)]);
  }
  return inEachFrame(run, run.framesOf(tree), async (frame) => {
    const instances = await importRepetitions(forEach, new InstanceScope(run, frame));
    for (const instance of instances ?? unknownExpansion().instances)
      if (id) await importArgument(Type.string, id, "id", new InstanceScope(run, frame, instance));
  });
}
