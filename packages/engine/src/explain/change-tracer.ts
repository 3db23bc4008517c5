// What a trace of a change does at the edges of the configuration: inputs, functions, keys and literals.
import { textOf } from "@terrace/diagnostics";
import type { CallExpression } from "@terrace/parser";
import type { Plan } from "@terrace/plan";
import { Value } from "@terrace/values";
import type { Run } from "../run/run.ts";
import { nameOfCall } from "../trace/calls.ts";
import type { Input, Keys } from "../trace/origins.ts";
import type { Part } from "../trace/parts.ts";
import { setOfKeys } from "../trace/paths.ts";
import { type End, endingAt, type Findings, type Lead, leadTo, NOTHING, type Task, united } from "../trace/search.ts";
import { impureCall, Tracer } from "../trace/tracer.ts";
import type { Viewpoint } from "../trace/viewpoint.ts";
import { History } from "./history.ts";

const READS_OUTSIDE = /^(file|templatefile|abspath|pathexpand)/;

/** Something outside the configuration whose earlier value is not kept. `what` says what it is. */
export const outside = (kind: End["kind"], subject: string, what: string, range: End["range"]): End => ({
  kind,
  subject,
  range,
  text: `${what}, and differs from the value that was last applied`,
  hedged: (adverb) => `${what}, and has ${adverb} changed, unless the configuration was edited`,
});

export const edited = (subject: string, range: End["range"]): End => ({
  kind: "edit",
  subject,
  range,
  text: "was edited here or on the way, or the last apply did not reach it",
  hedged: (adverb) => `was ${adverb} edited here or on the way`,
});

export const added = (subject: string, range: End["range"]): End => ({
  kind: "edit",
  subject,
  range,
  text: "is new in the configuration, or was not applied yet",
  hedged: (adverb) => `is ${adverb} new in the configuration`,
});

/** With no other lead, the edit is the cause. */
export const concluded = (found: Findings): Findings =>
  found.leads.length > 0 || !found.edit ? found : { leads: [found.edit] };

/** Finds the inputs and edits behind a changed value. */
export abstract class ChangeTracer extends Tracer {
  protected readonly passesErrors = true;
  readonly plan: Plan;
  readonly history: History;

  constructor(run: Run, plan: Plan) {
    super(run);
    this.plan = plan;
    this.history = new History(plan);
  }

  /** Why a block has other instances than it had. */
  *otherKeys({ address, place, repetition, expansion }: Keys): Task {
    const earlier = [...(this.history.keys.get(address) ?? [])];
    const count = earlier.reduce<number>((most, key) => Math.max(most, Number(key ?? 0) + 1), 0);
    const was =
      repetition.kind === "for_each"
        ? setOfKeys(earlier)
        : repetition.kind === "count"
          ? Value.number(count)
          : Value.bool(count > 0);
    const found = yield* this.anyOf([{ ...place, was }]);
    if (earlier.length > 0) return concluded(found);
    const isNew = expansion?.instances.length ? endingAt(added(address, place.expression)) : NOTHING;
    return found.leads.length > 0 && this.plan.priorState.instances.size > 0 ? united(found, isNew) : isNew;
  }

  protected *keys(keys: Keys): Task {
    const { address, expansion, place, isStored } = keys;
    const earlier = this.history.keys.get(address);
    const now = expansion?.instances ?? [];
    const isSame = now.length === (earlier?.size ?? 0) && now.every(({ key }) => earlier?.has(key));
    if (isSame && (earlier || isStored)) return NOTHING;
    // A state has no trace of a module's instance that held no resource, so such a key need not be new.
    return isStored ? { ...(yield* this.otherKeys(keys)), isShown: true } : yield* this.anyOf([place]);
  }

  protected skips(): boolean {
    return false;
  }

  protected input({ subject, variable, frame, was }: Input): Findings {
    const text = "takes this from a default, so that was edited, or the module's call no longer sets it";
    if (frame.parent) return { leads: [], edit: leadTo({ kind: "edit", subject, text, range: variable.range }) };
    const what = this.#isAtDefault(variable.name) ? "is an input variable at its default" : "is an input variable";
    return endingAt(outside("variable", subject, what, variable.range), { isDoubtful: !was });
  }

  protected call(node: CallExpression, { was }: Part): Findings {
    const [name, subject] = [nameOfCall(node), `${node.name}()`];
    if (name === "plantimestamp")
      return endingAt(
        { kind: "function", subject, text: "gives a new value in each plan", range: node },
        { isShown: true },
      );
    if (READS_OUTSIDE.test(name))
      return endingAt(outside("function", subject, "reads from outside the configuration", node), { isDoubtful: !was });
    const impure = impureCall(node);
    return { ...impure, isShown: impure.leads.length > 0 };
  }

  protected ownKey({ owner }: Viewpoint): Findings {
    if (!owner || !this.history.rekeyed.has(owner.address)) return NOTHING;
    return endingAt({
      kind: "key",
      subject: owner.address,
      text: "was moved here from another key",
      range: owner.repetition?.expression,
    });
  }

  protected deadEnd({ within, expression }: Part, found: Findings): Findings {
    if (expression.kind === "reference" && expression.name === "path" && textOf(expression).endsWith("cwd"))
      return endingAt(outside("function", "path.cwd", "is where the command runs", expression), { isDoubtful: true });
    return { leads: [], edit: found.edit ?? leadTo(edited(within.subject, expression)) };
  }

  /** A variable that is at its default and gives nothing now seldom gave something before. */
  protected isPlausible({ end: { kind, subject } }: Lead): boolean {
    return kind !== "variable" || !this.#isAtDefault(subject.slice("var.".length));
  }

  #isAtDefault(name: string): boolean {
    const { root } = this.origins.run;
    const fallback = root.tree.module.variables.get(name)?.default;
    return fallback !== undefined && !this.plan.variables.has(name);
  }
}
