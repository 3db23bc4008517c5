import type { InstanceKey } from "@terrace/addrs";
import { type Condition, checkReference, modulesOf } from "@terrace/config";
import { type Diagnostic, hasErrors, type Range } from "@terrace/diagnostics";
import { analyseBody, evaluateBodyWithoutSchema, evaluateExpression, findReferences } from "@terrace/evaluator";
import { type Expression, parseExpression } from "@terrace/parser";
import { deepMarks, isWhollyKnown, mark, SENSITIVE, Value } from "@terrace/values";
import { bind } from "../program/bindings.ts";
import { keyText } from "../run/frame.ts";
import type { Run } from "../run/run.ts";
import { InstanceScope } from "../run/scope.ts";
import { childAt, partAt } from "../trace/paths.ts";
import { UnknownTracer } from "../trace/unknowns.ts";
import { keyIn, Viewpoint } from "../trace/viewpoint.ts";
import { type Inspection, type LiveInspection, located, type PlacedValue, type UnknownReason } from "./inspection.ts";
import { masked } from "./masks.ts";
import { blocksAt, covers, type Enclosing, instanceViews, nameAt, spotIn } from "./places.ts";
import { reasonsFor } from "./reasons.ts";
import { withMarksOf } from "./recorded.ts";
import { shownType } from "./shown-type.ts";

/** What an expression gives in one instance. The value has its marks, and is not to be shown without `masked`. */
export interface ProbedValue {
  readonly address: string;
  readonly value: Value;
  readonly diagnostics: readonly Diagnostic[];
}

function loopKeys(view: Viewpoint): PlacedValue["loop_keys"] {
  const keys = [];
  for (let { round } = view; round; round = round.outer.round) keys.unshift(keyIn(round.key) ?? null);
  return keys;
}

const addressOf = ({ owner, scope }: Viewpoint): string => owner?.address ?? scope.frame.prefix.slice(0, -1);

function placed(view: Viewpoint, range: Range, value: Value, reasons: () => UnknownReason[]): PlacedValue {
  return {
    address: addressOf(view),
    loop_keys: loopKeys(view),
    range: located(range),
    type: shownType(value),
    ...masked(value),
    reasons: isWhollyKnown(value) ? [] : reasons(),
  };
}

/** What references to a resource's instance see. */
function instanceValue({ frame, key, block }: Enclosing, { scope: { instance } }: Viewpoint): Value | undefined {
  const whole = block.labels.length === 2 ? frame.values.get(key) : undefined;
  return whole && instance.key !== undefined ? childAt(whole, instance.key) : whole;
}

/** Whether the argument or nested block at an offset is written in the open, but is sensitive by a state or a plan. */
function isRecordedSecret(found: Enclosing, view: Viewpoint, offset: number): boolean {
  const name = nameAt(found.block.body, offset);
  const marksIn = (value: Value | undefined): number => deepMarks(partAt(value, [name]) ?? Value.unknown()) & SENSITIVE;
  return (
    marksIn(instanceValue(found, view)) !== 0 && marksIn(evaluateBodyWithoutSchema(found.block.body, view).value) === 0
  );
}

/** The value of what a block declares: for a resource, its arguments as written. */
function declaredValue(tracer: UnknownTracer, found: Enclosing, view: Viewpoint): PlacedValue[] {
  const { block, frame, key } = found;
  const { header, type, labels } = block;
  const body = frame.tree.module.resources.get(key)?.body;
  if (body) {
    const written = () => analyseBody(body, undefined).expressions.filter(({ generatedBy }) => !generatedBy);
    const reasons = () =>
      reasonsFor(
        tracer,
        written().map(({ expression }) => expression),
        view,
      );
    return [
      placed(
        view,
        header,
        withMarksOf(evaluateBodyWithoutSchema(body, view).value, instanceValue(found, view)),
        reasons,
      ),
    ];
  }
  const name = labels[0] ?? "";
  const output = type === "output" ? frame.tree.module.outputs.get(name) : undefined;
  if (output)
    return [
      placed(view, header, frame.values.get(key) ?? Value.unknown(), () =>
        reasonsFor(tracer, [output.expression], view),
      ),
    ];
  if (type !== "variable" && type !== "module") return [];
  const { expression } = parseExpression(
    `${key}${view.scope.instance.placeholder ? "" : keyText(view.scope.instance)}`,
    "",
  );
  return [
    placed(view, header, view.valueOf(expression) ?? Value.unknown(), () => reasonsFor(tracer, [expression], view)),
  ];
}

function valuesIn(tracer: UnknownTracer, found: Enclosing, view: Viewpoint, offset: number): PlacedValue[] {
  const { header, body, type, labels } = found.block;
  const { variables, outputs } = found.frame.tree.module;
  const [name = ""] = labels;
  const isInRule = ({ condition, message }: Condition): boolean => covers(condition, offset) || covers(message, offset);
  // A variable's type is no expression, and its default may be a secret.
  if (covers(header, offset) || (type === "variable" && !variables.get(name)?.validations.some(isInRule)))
    return declaredValue(tracer, found, view);
  if (nameAt(body, offset) === (type === "module" ? "providers" : "provider") && type !== "locals") return [];
  const { expression, range, views } = spotIn(body, offset, [view]);
  if (!expression || !range) return [];
  const output = type === "output" ? outputs.get(name) : undefined;
  const marks = output?.sensitive || output?.ephemeral || isRecordedSecret(found, view, offset) ? SENSITIVE : 0;
  return views.map((inner) =>
    placed(inner, range, mark(inner.valueOf(expression) ?? Value.unknown(), marks), () =>
      reasonsFor(tracer, [expression], inner),
    ),
  );
}

/** Answers questions about places in an inspected configuration. Offsets count UTF-16 units. It calls no provider. */
export class Probe {
  readonly #run: Run;

  constructor(run: Run) {
    this.#run = run;
  }

  /** See `LiveInspection`. */
  valueAt(file: string, offset: number): PlacedValue[] {
    const tracer = new UnknownTracer(this.#run);
    return blocksAt(this.#run, file, offset).flatMap((found) =>
      instanceViews(this.#run, found, offset, false).flatMap((view) => valuesIn(tracer, found, view, offset)),
    );
  }

  /** The instances of the block at a place, in every instance of its module. One with `[*]` stands for an unknown number. */
  instancesAt(file: string, offset: number): { address: string; key: InstanceKey; isUnknown: boolean }[] {
    return blocksAt(this.#run, file, offset).flatMap(({ frame, key, instances }) =>
      instances.map((instance) => ({
        address: `${frame.prefix}${key}${keyText(instance)}`,
        key: instance.key,
        isUnknown: frame.placeholder || instance.placeholder === true,
      })),
    );
  }

  /**
   * Evaluates any expression as if it stood at a place: once for each instance and each round of the loops around it. A block
   * without instances has one unknown one here. With no place, or between blocks, it stands in the module itself.
   */
  evaluate(given: Expression | string, at?: { readonly file: string; readonly offset: number }): ProbedValue[] {
    const { expression, diagnostics } =
      typeof given === "string" ? parseExpression(given, "<expression>") : { expression: given, diagnostics: [] };
    return this.#viewsAt(at).map((view) => {
      const problems = [...diagnostics, ...undeclaredIn(expression, view)];
      const result = hasErrors(problems)
        ? { value: Value.unknown(), diagnostics: problems }
        : evaluateExpression(expression, view);
      return { address: addressOf(view), ...result };
    });
  }

  #viewsAt(at: { readonly file: string; readonly offset: number } | undefined): Viewpoint[] {
    const run = this.#run;
    if (!at) return [new Viewpoint(new InstanceScope(run, run.root))];
    const { file, offset } = at;
    const blocks = blocksAt(run, file, offset);
    if (blocks.length === 0) {
      const trees = modulesOf(run.program.tree).filter(({ module }) => module.files.some(({ name }) => name === file));
      return trees.flatMap((tree) => run.framesOf(tree)).map((frame) => new Viewpoint(new InstanceScope(run, frame)));
    }
    return blocks.flatMap((found) => {
      const outer = instanceViews(run, found, offset, true);
      const inner = outer.flatMap((view) => spotIn(found.block.body, offset, [view]).views);
      return inner.length > 0 ? inner : outer;
    });
  }
}

function undeclaredIn(expression: Expression, view: Viewpoint): Diagnostic[] {
  const site = { tree: view.scope.frame.tree, repetition: view.owner?.repetition?.kind, hasSelf: true };
  return findReferences(expression).flatMap((node) => {
    const binding = view.roundOf(node.name) ? undefined : bind(node);
    if (!binding) return [];
    return "severity" in binding ? [binding] : checkReference(node, binding.reference, site, () => undefined);
  });
}

const probes = new WeakMap<Inspection, Probe>();

/** The probe behind what `inspect` or `inspectTree` gave. A copy of that has none. */
export const probeOf = (inspection: Inspection): Probe | undefined => probes.get(inspection);

/** Gives an inspection its `valueAt`, which finds nothing without a probe. */
export function withProbe<Result extends Inspection>(
  inspection: Result,
  probe: Probe | undefined,
): Result & LiveInspection {
  if (probe) probes.set(inspection, probe);
  const valueAt: LiveInspection["valueAt"] = async (file, offset) =>
    probe?.valueAt(file.replace(/^(\.\/)+/, ""), offset) ?? [];
  return Object.defineProperty(inspection, "valueAt", { value: valueAt }) as Result & LiveInspection;
}
