import type { ModuleUse } from "./outline.ts";

/** A node to wait for. */
export interface Wait<N> {
  readonly node: N;
  readonly soft: boolean;
}

const hard = <N>(node: N): Wait<N> => ({ node, soft: false });
const soft = <N>(node: N): Wait<N> => ({ node, soft: true });

/**
 * What a reference to a module call waits for. `output` is the node of the output that it reads, if that is declared.
 *
 * Terraform waits for the whole module whenever it cannot read the output's name straight off the reference, as in
 * `module.a[*].out`. That makes a cycle of any such value that is fed back into the module, though the values form none.
 * Here the reference is unfolded to the output that it reads, which is all that evaluation needs. Dropping the edge to
 * `close` was rejected: it also decides what is created and destroyed first, what `-target` takes in and what the state
 * stores. So it stays as a soft edge, which keeps Terraform's order wherever Terraform has no cycle.
 */
export function unfold<N>(use: ModuleUse, call: { expand: N; close: N }, output: N | undefined): Wait<N>[] {
  if (use.output === undefined) return [hard(call.expand), hard(call.close)];
  // An undeclared output can only fail, so it needs the call's instances but none of their results.
  if (output === undefined) return [hard(call.expand), soft(call.close)];
  return use.indirect ? [hard(output), soft(call.close)] : [hard(output)];
}
