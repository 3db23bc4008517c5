/**
 * Every operation of the engine is the same walk: each node of the graph is visited once those that it needs are done,
 * in every instance of its module. Variables, locals, outputs, module calls and provider blocks mean the same in all of
 * them. A `Mode` holds the rest, above all what a resource's value is.
 *
 * A mode has no name, so shared code cannot ask which operation it serves. To learn what validation is, read
 * `validate/validating.ts`; to add an operation, write one more such file. A flag for each operation, tested wherever
 * it mattered, was rejected: it spreads each operation over every file.
 */
import type { InputValue, ModuleTree, Repetition } from "@terrace/config";
import type { Diagnostic } from "@terrace/diagnostics";
import type { Scope } from "@terrace/evaluator";
import type { Expression } from "@terrace/parser";
import type { Value } from "@terrace/values";
import type {
  ActionNode,
  ImportNode,
  ListNode,
  Node,
  ResourceNode,
  TriggerNode,
  VariableNode,
} from "../program/nodes.ts";
import type { Expansion, Frame } from "./frame.ts";
import type { Run } from "./run.ts";
import type { InstanceScope } from "./scope.ts";

/** What becomes of a condition that does not hold. One that is "tried" reports only a broken expression. */
export type Enforcement = "error" | "warning" | "tried" | "skipped";

/** By what declares the condition. */
export type Enforcements = Readonly<Record<"validation" | "output" | "resource" | "check", Enforcement>>;

export const ENFORCED: Enforcements = { validation: "error", output: "error", resource: "error", check: "warning" };

export const VARIABLES_ONLY: Enforcements = {
  validation: "error",
  output: "skipped",
  resource: "skipped",
  check: "skipped",
};

/** How one walk differs from the others. What a mode leaves out is done in the ordinary way. */
export interface Mode {
  /** The root variables' values. */
  readonly inputs: ReadonlyMap<string, InputValue>;
  /** What functions may see of files and the clock. */
  readonly context: Scope["context"];
  readonly conditions: Enforcements;
  /** The value of `terraform.applying`, and nothing else. */
  readonly applying?: boolean;
  /** A failed node leaves unknowns behind, and what needs it is still visited. */
  readonly goesOnAfterFailure?: boolean;
  /** Visits one node at a time, where nothing is waited for. */
  readonly oneByOne?: boolean;

  /** Gives the block its value in every instance of its module. Resolves to whether that succeeded. */
  resource(run: Run, node: ResourceNode): Promise<boolean>;
  import?(run: Run, node: ImportNode): boolean | Promise<boolean>;
  /** A mode without these passes over such nodes, as over imports. */
  action?(run: Run, node: ActionNode): Promise<boolean>;
  trigger?(run: Run, node: TriggerNode): Promise<boolean>;
  list?(run: Run, node: ListNode): Promise<boolean>;
  /** Puts a variable's value in a frame. Halts on an error. */
  variable?(run: Run, node: VariableNode, frame: Frame): Promise<void>;
  /** Works out a block's instances in place of the ordinary way, which halts on an error. */
  expand?(repetition: Repetition, scope: InstanceScope): Expansion;
  /** The instances to work on, given those that `count` or `for_each` asks for. It may halt. */
  instances?(found: Expansion, repetition: Repetition, scope: InstanceScope): Expansion;
  /** What a reference to a module call gives, in place of the values of these outputs. */
  moduleValue?(called: ModuleTree, outputs: readonly string[]): Value;
  /** The value of a root output that is not to be evaluated again. Its preconditions still are. */
  settledOutput?(name: string): Value | undefined;
  /** What to say of a `check` block's assertion that is neither true nor false yet. */
  undecidedCheck?(condition: Expression): Diagnostic;
  /** Follows the visit of each node but a resource. */
  visited?(run: Run, node: Node, succeeded: boolean): undefined | Promise<unknown>;
}
