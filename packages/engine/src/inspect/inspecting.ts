import type { Repetition, ResourceBlock } from "@terrace/config";
import { beginsIn } from "@terrace/config/internal";
import { type Diagnostic, hasErrors } from "@terrace/diagnostics";
import { evaluateBodyWithoutSchema, evaluateExpression } from "@terrace/evaluator";
import { EPHEMERAL, mark, Type, Value } from "@terrace/values";
import type { Environment } from "../environment.ts";
import { evaluating } from "../evaluate/evaluating.ts";
import type { Node } from "../program/nodes.ts";
import type { Site } from "../resources/sites.ts";
import { expansionOf, unknownExpansion } from "../run/expansion.ts";
import type { Expansion } from "../run/frame.ts";
import type { Mode } from "../run/mode.ts";
import type { Run } from "../run/run.ts";
import type { InstanceScope } from "../run/scope.ts";
import { coerced } from "../trace/viewpoint.ts";
import { weighed } from "./doubt.ts";
import { isStoredList, Recorded, type Records } from "./recorded.ts";

/** A state does not tell a set from a list, so a `for_each` over a stored one takes it for a set. */
function asKeys({ kind }: Repetition, value: Value): Value {
  return (kind === "for_each" && isStoredList(value) && coerced(value, Type.set(Type.string))) || value;
}

/** A `count` or `for_each` that fails is unknown, so that its block is still listed. */
function expand(repetition: Repetition, scope: InstanceScope): Expansion {
  const { report, totals } = scope.run;
  totals.haltIfPastLimit();
  const { value, diagnostics } = evaluateExpression(repetition.expression, scope);
  report.add(diagnostics);
  if (hasErrors(diagnostics)) return unknownExpansion();
  totals.addValue(value, repetition.expression);
  const expansion = expansionOf(repetition, asKeys(repetition, value));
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
  { tree, inputs, host, ...records }: Pick<Environment, "tree" | "host"> & Records & Pick<Mode, "inputs">,
  found: (site: Site, written: Value) => void,
  { withSecrets, admits }: Adjustments = {},
): Mode {
  const recorded = new Recorded(records);
  const valueOfSite = (site: Site): Value => {
    const { value, blockLists, diagnostics } = evaluateBodyWithoutSchema(site.node.block.body, site.scope);
    site.scope.run.report.add(diagnostics.map((diagnostic) => weighed(diagnostic, site)));
    const { listed, referred } = recorded.combine(site, value, blockLists);
    found(site, listed);
    return mark(
      withSecrets?.(site.node.block, referred) ?? referred,
      site.address.mode === "ephemeral" ? EPHEMERAL : 0,
    );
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
  const planned = Array.from(records.plan?.variables ?? [], ([name, value]) => [name, { value }] as const);
  return {
    ...evaluating(new Map([...planned, ...inputs]), { host, impure: false }, { valueOfSite }),
    expand: limited,
    visited,
  };
}
