import type { Diagnostic } from "@terrace/diagnostics";
import type { CallContext, FunctionDefinition } from "@terrace/functions";
import type { ConditionalExpression, Expression, ReferenceExpression } from "@terrace/parser";
import type { Value } from "@terrace/values";

/** What names mean. The evaluator itself knows only loop variables and the built-in functions. */
export interface Scope {
  /** The value of a reference's subject, and how many of `node.steps` that took. The evaluator applies the rest. */
  resolve(node: ReferenceExpression): { readonly value: Value; readonly used: number } | Diagnostic;
  /** Asked before the built-in library. */
  findFunction?(name: string): FunctionDefinition | undefined;
  /**
   * Called before a `dynamic` block's content is evaluated for an element, with that block's `for_each`. It gives the errors
   * in the content that count only from then on; see `BodyExpression.generatedBy`.
   */
  checkContent?(forEach: Expression): readonly Diagnostic[];
  /** Told how each conditional went, or undefined if that is not known. Those inside its results come first, chosen or not. */
  onBranch?(node: ConditionalExpression, truth: boolean | undefined): void;
  readonly context: Omit<CallContext, "renderTemplate">;
}

/** A result. After an error the value is unknown. */
export interface Evaluated {
  readonly value: Value;
  readonly diagnostics: readonly Diagnostic[];
}
