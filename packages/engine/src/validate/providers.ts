import { checkReference, modulesOf } from "@terrace/config";
import { findReferences } from "@terrace/evaluator";
import { bind } from "../program/bindings.ts";
import { expand } from "../run/expansion.ts";
import type { Run } from "../run/run.ts";
import { InstanceScope } from "../run/scope.ts";
import { inEachFrame } from "../run/walk.ts";

/** Checks each provider block's `for_each`, after the walk: a block that no resource uses has no node in it. */
export async function validateProviderRepetitions(run: Run): Promise<void> {
  for (const tree of modulesOf(run.program.tree)) {
    for (const { forEach: expression } of tree.module.providers.values()) {
      if (!expression) continue;
      const problems = findReferences(expression).flatMap((node) => {
        const binding = bind(node);
        return "severity" in binding ? binding : checkReference(node, binding.reference, { tree }, () => undefined);
      });
      if (!run.report.add(problems)) continue;
      await inEachFrame(run, run.framesOf(tree), (frame) =>
        expand({ kind: "for_each", expression }, new InstanceScope(run, frame)),
      );
    }
  }
}
