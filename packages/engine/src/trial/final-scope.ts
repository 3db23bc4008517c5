import { checkReference } from "@terrace/config";
import { didYouMean, error } from "@terrace/diagnostics";
import type { Scope } from "@terrace/evaluator";
import { type ReferenceExpression, staticKey } from "@terrace/parser";
import { Value } from "@terrace/values";
import { bind } from "../program/bindings.ts";
import type { ResourceNode } from "../program/nodes.ts";
import { gather, keyText } from "../run/frame.ts";
import type { Run } from "../run/run.ts";
import { InstanceScope } from "../run/scope.ts";

/** The value that an operation left for an instance, whether or not its conditions held. */
export type ObjectAt = (node: ResourceNode, name: string) => Value | undefined;

/** The root module's outputs after a walk, with their marks. One that was not reached is unknown. */
export const outputsOf = ({ root }: Run): Value =>
  Value.object(
    [...root.tree.module.outputs.keys()].map((name) => [name, root.values.get(`output.${name}`) ?? Value.unknown()]),
  );

/** What an assertion sees: the root module as a walk left it, its outputs, and what else the test file has in `outer`. */
export function finalScope(run: Run, objectAt: ObjectAt, outer: Scope): Scope {
  const { root, program } = run;
  const { tree, schemas } = program;
  const inModule = new InstanceScope(run, root);
  for (const [key, expansion] of root.expansions) {
    const node = program.resources.get(key);
    if (!node || root.values.has(key)) continue;
    const values = expansion.instances.map(
      (instance) => root.finished(key, instance.key) ?? objectAt(node, key + keyText(instance)) ?? Value.unknown(),
    );
    root.values.set(key, gather(expansion, values));
  }

  function resolve(node: ReferenceExpression): ReturnType<Scope["resolve"]> {
    const name = String(node.steps[0] && staticKey(node.steps[0]));
    if (node.name === "run" || (node.name === "var" && !tree.module.variables.has(name))) return outer.resolve(node);
    if (node.name === "output") {
      const { outputs } = tree.module;
      if (outputs.has(name)) return { value: root.values.get(`output.${name}`) ?? Value.unknown(), used: 1 };
      const detail = `The module under test has no such output.${didYouMean(name, outputs.keys())}`;
      return error("Reference to undeclared output value", detail, node);
    }
    const binding = bind(node);
    if ("severity" in binding) return binding;
    const problems = checkReference(
      node,
      binding.reference,
      { tree },
      (block) => schemas?.get(block.providerAddress)?.resource(block.mode, block.type)?.block,
    );
    return problems.find(({ severity }) => severity === "error") ?? inModule.resolve(node);
  }
  const context = { ...outer.context, planTime: run.mode.context.planTime };
  return { context, resolve, findFunction: (name) => inModule.findFunction(name) };
}
