import { evaluateExpression } from "@terrace/evaluator";
import type { CallExpression } from "@terrace/parser";
import type { ExplanationStep, ResourceChange } from "@terrace/plan";
import { Value } from "@terrace/values";
import type { Run } from "../run/run.ts";
import { nameOfCall } from "./calls.ts";
import { type Attribute, argumentsOf, type Input, type Keys, type Origin } from "./origins.ts";
import type { Part } from "./parts.ts";
import { isUnknownAt } from "./paths.ts";
import { type End, endingAt, type Findings, type Lead, NOTHING, stepsOf, type Task } from "./search.ts";
import { impureCall, isUnknownPart, Tracer } from "./tracer.ts";

/** The planned change of an instance, by its address. */
export type ChangeLookup = (name: string) => ResourceChange | undefined;

export function whenKnown({ node, instanceName }: Attribute, change: ResourceChange | undefined): string {
  if (node.block.mode === "data") return `is known once ${instanceName} is read${node.schema ? ", during apply" : ""}`;
  if (node.block.mode === "ephemeral") return `is known once ${instanceName} is opened`;
  const verb = !change
    ? "applied"
    : change.action === "create"
      ? "created"
      : change.action === "update"
        ? "updated"
        : "replaced";
  return `is set by the provider when ${instanceName} is ${verb}`;
}

export const lastStep = ({ subject, text, range }: End): ExplanationStep => ({ subject, text, range });

/** Finds what makes a value unknown. Each of its leads is a true reason. */
export class UnknownTracer extends Tracer {
  protected readonly passesErrors = false;
  readonly #changeOf: ChangeLookup;

  constructor(run: Run, changeOf: ChangeLookup = () => undefined) {
    super(run);
    this.#changeOf = changeOf;
  }

  /** The shortest first. */
  leadsFrom(starts: Iterable<Origin>): Lead[] {
    return this.answer(this.anyOf(starts))
      .leads.filter(({ end }) => end.kind !== "undetermined")
      .sort((a, b) => a.length - b.length);
  }

  /** The shortest chain from an unknown value back to what only an apply can tell. Empty if all is known. */
  trace(starts: Iterable<Origin>): ExplanationStep[] {
    const [lead] = this.leadsFrom(starts);
    return lead ? [...stepsOf(lead), lastStep(lead.end)] : [];
  }

  protected skips(part: Part): boolean {
    return !isUnknownPart(part) && part.view.valueOf(part.expression) !== undefined;
  }

  protected *attribute(attribute: Attribute): Task {
    const { subject, value, path, node, instanceName } = attribute;
    if (value && !isUnknownAt(value, path)) return NOTHING;
    const found = path.length > 0 ? yield* this.anyOf(argumentsOf(attribute)) : NOTHING;
    const text = whenKnown(attribute, this.#changeOf(instanceName));
    return found.leads.length > 0
      ? found
      : endingAt({ kind: "attribute", subject, text, range: node.block.range, instance: instanceName });
  }

  protected input({ subject, variable: { name, range, default: fallback }, frame, path }: Input): Findings {
    if (!isUnknownAt(frame.values.get(`var.${name}`) ?? Value.unknown(), path)) return NOTHING;
    if (fallback || (!frame.parent && this.origins.run.mode.inputs.has(name)))
      return endingAt({ kind: "error", subject, text: "has a value or a declaration that cannot be read", range });
    return endingAt({ kind: "variable", subject, text: "has not been given a value", range });
  }

  protected *keys({ place, expansion }: Keys): Task {
    return expansion?.kind === "unknown" ? yield* this.anyOf([place]) : NOTHING;
  }

  protected call(node: CallExpression): Findings {
    return impureCall(node);
  }

  protected ownKey(): Findings {
    return NOTHING;
  }

  protected deadEnd({ expression, view, within }: Part): Findings {
    const range = expression;
    if (expression.kind === "call" && expression.name.includes("::") && view.valueOf(expression))
      return endingAt({
        kind: "function",
        subject: `${expression.name}()`,
        text: "is known only once its provider is asked",
        range,
      });
    if (expression.kind === "call" && nameOfCall(expression) === "plantimestamp")
      return endingAt({ kind: "function", subject: "plantimestamp()", text: "is known only in a plan", range });
    const failure = evaluateExpression(expression, view).diagnostics.find(({ severity }) => severity === "error");
    if (failure)
      return endingAt({ kind: "error", subject: within.subject, text: `fails here: ${failure.summary}`, range });
    const { schemas } = this.origins.run.program;
    const text = schemas
      ? "is unknown here, for a reason that cannot be traced"
      : "has an error here, or is part of a cycle";
    return endingAt({ kind: "error", subject: within.subject, text, range });
  }

  protected isPlausible(): boolean {
    return false;
  }
}
