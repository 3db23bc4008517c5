import type { InputValue, ModuleTree, Repetition, ResourceBlock } from "@terrace/config";
import { beginsIn } from "@terrace/config/internal";
import { type Diagnostic, hasErrors } from "@terrace/diagnostics";
import { evaluateBodyWithoutSchema, evaluateExpression } from "@terrace/evaluator";
import type { Host } from "@terrace/functions";
import { EPHEMERAL, mark, Value } from "@terrace/values";
import { evaluating } from "../evaluate/evaluating.ts";
import type { Node } from "../program/nodes.ts";
import type { Site } from "../resources/sites.ts";
import { expansionOf, unknownExpansion } from "../run/expansion.ts";
import type { Expansion } from "../run/frame.ts";
import type { Mode } from "../run/mode.ts";
import type { Run } from "../run/run.ts";
import type { InstanceScope } from "../run/scope.ts";
import { weighed } from "./doubt.ts";
import { resourceValue } from "./resource-value.ts";

/** A `count` or `for_each` that fails is unknown, so that its block is still listed. */
function expand(repetition: Repetition, scope: InstanceScope): Expansion {
  const { report, totals } = scope.run;
  totals.haltIfPastLimit();
  const { value, diagnostics } = evaluateExpression(repetition.expression, scope);
  report.add(diagnostics);
  if (hasErrors(diagnostics)) return unknownExpansion();
  totals.addValue(value, repetition.expression);
  const expansion = expansionOf(repetition, value);
  if (!("severity" in expansion)) return expansion;
  report.add([expansion]);
  return unknownExpansion();
}

/** A variable or output with an error in its block may have lost its `sensitive = true`, so it must not have a value. */
function isDamaged(node: Node, errors: readonly Diagnostic[]): boolean {
  if ((node.kind !== "variable" && node.kind !== "output") || errors.length === 0) return false;
  const blocks = (node.tree.module.blocks ?? []).filter(
    ({ type, labels }) => type === node.kind && labels[0] === node.name,
  );
  return blocks.some((block) => errors.some((problem) => beginsIn(problem, block)));
}

/** What an editor changes about an inspection. */
export interface Adjustments {
  /** Marks the secrets among a resource's arguments, which only its schema tells. */
  readonly withSecrets?: ((block: ResourceBlock, written: Value) => Value) | undefined;
  /** Whether a block may have this many instances. If not, they count as unknown. */
  readonly admits?: ((instances: number) => boolean) | undefined;
}

/** Evaluates with no schemas, and gives `found` each resource instance with its arguments as written. */
export function inspecting(
  { tree, inputs, host }: { tree: ModuleTree; inputs: ReadonlyMap<string, InputValue>; host?: Host | undefined },
  found: (site: Site, written: Value) => void,
  { withSecrets, admits }: Adjustments = {},
): Mode {
  const valueOfSite = (site: Site): Value => {
    const { value, blockLists, diagnostics } = evaluateBodyWithoutSchema(site.node.block.body, site.scope);
    site.scope.run.report.add(diagnostics.map((diagnostic) => weighed(diagnostic, site)));
    found(site, value);
    const whole = resourceValue(value, blockLists);
    return mark(withSecrets?.(site.node.block, whole) ?? whole, site.address.mode === "ephemeral" ? EPHEMERAL : 0);
  };
  const visited = (run: Run, node: Node): undefined => {
    const frames = run.framesOf(node.tree);
    if (isDamaged(node, tree.errors ?? [])) for (const { values } of frames) values.set(node.key, Value.unknown());
    // In a cycle, a call may have been read before this output had its value.
    if (node.kind === "output" && run.program.hasCycles)
      for (const { parent } of frames) parent?.calls.get(node.tree.call?.name ?? "")?.views.clear();
  };
  const limited: typeof expand = (repetition, scope) => {
    const expansion = expand(repetition, scope);
    return admits?.(expansion.instances.length) === false ? unknownExpansion() : expansion;
  };
  return { ...evaluating(inputs, { host, impure: false }, { valueOfSite }), expand: limited, visited };
}
