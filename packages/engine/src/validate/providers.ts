import { checkReference, modulesOf } from "@terrace/config";
import { analyseBody, findReferences } from "@terrace/evaluator";
import { bind } from "../program/bindings.ts";
import type { ProviderNode } from "../program/nodes.ts";
import { expand } from "../run/expansion.ts";
import { subjectOfProvider } from "../run/provider-configs.ts";
import { locate } from "../run/provider-diagnostics.ts";
import type { Run } from "../run/run.ts";
import { InstanceScope } from "../run/scope.ts";
import { inEachFrame } from "../run/walk.ts";
import type { Submission } from "./submission.ts";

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

/** Adds the arguments of a provider block's instances to `submissions`. */
export function submitProvider(run: Run, node: ProviderNode, submissions: Submission[]): void {
  // An empty block may be filled in from the environment, which only configuring can tell.
  if (!node.block || analyseBody(node.block.body, node.schema?.provider).expressions.length === 0) return;
  for (const value of run.providers.valuesOf(node)) {
    submissions.push(async () => {
      const provider = await run.environment.providers.shared(node.config.provider);
      const { diagnostics } = await provider.validateProviderConfig(value);
      run.report.add(locate(diagnostics, subjectOfProvider(node), value));
    });
  }
}
