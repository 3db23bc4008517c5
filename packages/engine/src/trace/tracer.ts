/**
 * Follows one member of a value back through expressions and names. What it does at a resource, an input or a function that
 * reads the outside is left to a subclass: one looks for the origin of an unknown, and one for the cause of a change.
 *
 * Nothing keeps the last apply's variables or source text, but the state has each argument's earlier value. That value is
 * carried back along the trace as `was`, and rules out the pieces that cannot account for the difference: the other members
 * of an object, the other pieces of a string, a condition whose other result is not the earlier value either. This assumes
 * that a value has changed for one reason. What cannot be ruled out stays a lead, and several leads mean "cannot tell".
 */
import { type Range, textOf } from "@terrace/diagnostics";
import { cyclicComponents } from "@terrace/graph/internal";
import type { CallExpression, ReferenceExpression } from "@terrace/parser";
import { isWhollyKnown, type Value } from "@terrace/values";
import { bind } from "../program/bindings.ts";
import type { Node } from "../program/nodes.ts";
import type { Run } from "../run/run.ts";
import { nameOfCall } from "./calls.ts";
import { branchesOf } from "./expressions.ts";
import { type Attribute, type Input, type Keys, type Origin, Origins, partOf, placeAt } from "./origins.ts";
import { type Branch, operand, type Part, plain, type Query, same, valueOfPart } from "./parts.ts";
import { differences, isUnknownAt, pastSets, SHAPE, textOfValue } from "./paths.ts";
import {
  endingAt,
  type Findings,
  identityOf,
  type Lead,
  MOST_LEADS,
  mapLeads,
  NOTHING,
  prefixed,
  type Question,
  Search,
  type Task,
  united,
} from "./search.ts";
import { traverse } from "./steps.ts";
import type { Round, Viewpoint } from "./viewpoint.ts";

const IMPURE = new Set(["timestamp", "uuid", "bcrypt"]);

/** The end of a trace, if the call is of a function that never gives the same twice. */
export function impureCall(node: CallExpression): Findings {
  const text = "gives a new value at each call, so it is unknown in every plan";
  return IMPURE.has(nameOfCall(node))
    ? endingAt({ kind: "function", subject: `${node.name}()`, text, range: node })
    : NOTHING;
}

export const isUnknownPart = ({ view, expression, path }: Pick<Part, "view" | "expression" | "path">): boolean =>
  isUnknownAt(view.valueOf(expression), path);

/** Narrows a part to the first place where it differs from what it was. Nothing if there is none. */
function narrowed(given: Part): Part | undefined {
  const path = pastSets(given.view.valueOf(given.expression), given.path);
  const aligned = Math.min(given.aligned ?? 0, path.length);
  const part = { ...given, path, aligned };
  if (!part.was) return part;
  if (path.includes(undefined) || isUnknownPart(part)) return { ...part, was: undefined };
  const now = valueOfPart(part);
  if (!now) return part;
  const [first] = differences(part.was, now);
  return (
    first && {
      ...part,
      path: [...path, ...first.path],
      was: first.was,
      aligned: aligned + first.path.length,
    }
  );
}

const names = new WeakMap<ReferenceExpression, ReferenceExpression>();

/** A reference without its further steps. It keeps the place of the whole. */
function nameIn(node: ReferenceExpression, used: number): ReferenceExpression {
  const name = names.get(node) ?? { ...node, steps: node.steps.slice(0, used) };
  names.set(node, name);
  return name;
}

/** Whether a name is all there is to an expression. What a splat gives is made from it. */
const isWhole = (piece: Range, whole: Range): boolean =>
  piece.start === whole.start && piece.end === whole.end && !/[.[]\*/.test(textOf(piece));

/** A loop variable is a member of the collection, or one of its keys. */
function inCollection(part: Part, name: string, { names, collection, outer, step }: Round): Part | undefined {
  const isIterator = "iterator" in names;
  const [field, ...path] = isIterator ? part.path : [name === names.valueName ? "value" : "key", ...part.path];
  const kind = outer.valueOf(collection)?.kind;
  if (field === "key" && kind !== "set")
    return kind === "list" || kind === "tuple" ? undefined : operand(part, collection, [SHAPE], outer);
  return same(part, collection, [step, ...path], outer);
}

export abstract class Tracer {
  readonly origins: Origins;
  readonly #inCycles: readonly Node[];
  readonly #search = new Search();
  readonly #ids = new Map<object, number>();

  constructor(run: Run) {
    const { graph, hasCycles } = run.program;
    this.origins = new Origins(run);
    this.#inCycles = hasCycles ? cyclicComponents(graph).flatMap((knot) => [...knot]) : [];
  }

  /** Whether to look inside an expression that fails, as an argument of `try` may. */
  protected abstract readonly passesErrors: boolean;
  protected abstract skips(part: Part): boolean;
  protected abstract attribute(attribute: Attribute): Task;
  protected abstract input(input: Input): Findings;
  protected abstract keys(keys: Keys): Task;
  /** What a call adds of its own, besides its arguments. */
  protected abstract call(node: CallExpression, part: Part): Findings;
  /** For `each.key` and `count.index`, when they are known. */
  protected abstract ownKey(view: Viewpoint): Findings;
  /** For a part that has no lead. */
  protected abstract deadEnd(part: Part, found: Findings): Findings;
  /** Whether a lead through a lapsed branch is worth naming beside better ones. */
  protected abstract isPlausible(lead: Lead): boolean;

  answer<Result>(task: Task<Result>): Result {
    return this.#search.answer(task);
  }

  /** Each origin in turn, until one is shown to change. */
  *anyOf(origins: Iterable<Origin>): Task {
    let found: Findings | undefined;
    let edits = 0;
    for (const origin of origins) {
      const next = mapLeads(yield* this.#origin(origin), (lead) => ({ ...lead, head: origin.subject }));
      if (next.isShown) return next;
      // A default that fills in for an argument speaks for both.
      if (origin.kind === "input" && next.edit) return { ...(found ?? next), edit: next.edit };
      edits += Number(next.edit !== undefined);
      found = found ? { ...united(found, next), edit: edits > 1 ? undefined : (found.edit ?? next.edit) } : next;
    }
    return found ?? NOTHING;
  }

  /** The question whose key is made of these, and of a query. */
  protected question(of: readonly (object | string | boolean | undefined)[], query: Query, ask: () => Task): Question {
    const { path, was, aligned } = query;
    const keys = [...of, textOfValue(was) ?? was].map((one) => (typeof one === "object" ? this.#idOf(one) : one));
    return { key: JSON.stringify([keys, path.map((step) => (step === SHAPE ? true : step)), aligned]), ask };
  }

  #idOf(object: object): number {
    const id = this.#ids.get(object) ?? this.#ids.size;
    this.#ids.set(object, id);
    return id;
  }

  *#origin(origin: Origin): Task {
    switch (origin.kind) {
      case "place":
        return yield this.#about(partOf(origin));
      case "attribute":
        return yield this.question(["attribute", origin.instanceName], origin, () => this.attribute(origin));
      case "keys":
        return yield { key: `keys ${origin.address}`, ask: () => this.keys(origin) };
      case "input":
        return this.input(origin);
      case "missing":
        return endingAt({ kind: "module", subject: origin.subject, text: "is not installed", range: origin.range });
    }
  }

  #about(part: Part): Question {
    const { view, expression, within, through, isVague } = part;
    return this.question([view, expression, within.subject, through.join(), isVague], part, () => this.#part(part));
  }

  *#part(given: Part): Task {
    const part = narrowed(given);
    if (!part || this.skips(part)) return NOTHING;
    if (!part.view.valueOf(part.expression) && !this.passesErrors) return this.deadEnd(part, NOTHING);
    const { expression } = part;
    const isUnknown = isUnknownPart(part);
    let found: Findings;
    if (expression.kind === "reference") found = yield* this.#reference(part, expression, isUnknown);
    else if (expression.kind === "call" && IMPURE.has(nameOfCall(expression))) found = this.#called(part, expression);
    else {
      found = yield* this.#branches(branchesOf(part), isUnknown);
      if (expression.kind === "call" && !found.isShown) {
        const own = this.#called(part, expression);
        found = own.isShown ? own : united(found, own);
      }
      // Some functions give an unknown if any member of an argument is, and not only the one that they pick.
      if (isUnknown && found.leads.length === 0 && expression.kind === "call")
        found = yield* this.#branches(
          expression.args.map((one) => plain(operand(part, one))),
          true,
        );
    }
    if (part.isVague) found = { ...found, isShown: false, isDoubtful: true };
    return found.leads.length > 0 ? found : this.deadEnd(part, found);
  }

  #called(part: Part, node: CallExpression): Findings {
    return this.#stepInto(
      part,
      mapLeads(this.call(node, part), (lead) => ({ ...lead, head: lead.end.subject })),
    );
  }

  #stepInto({ within, expression, through, isVague }: Part, findings: Findings): Findings {
    const verb = isVague ? "may use" : isWhole(expression, within.expression) ? "is" : "uses";
    const way = through.length > 0 ? `, through ${through.map((name) => `${name}()`).join(", ")}` : "";
    return mapLeads(findings, (lead) =>
      prefixed({ subject: within.subject, text: `${verb} ${lead.head}${way}`, range: expression }, lead),
    );
  }

  *#branches(all: readonly Branch[], isUnknown: boolean): Task {
    const branches = isUnknown ? all.filter(({ part, isLapsed }) => !isLapsed && isUnknownPart(part)) : all;
    let found = NOTHING;
    let lapsed = NOTHING;
    const edits: (Lead | undefined)[] = [];
    for (const { part, isLapsed, unlikeOptions } of branches) {
      let next = yield this.#about(part);
      const options = next.leads.length > 0 ? unlikeOptions?.() : undefined;
      if (options) next = shared(next, yield this.#about(options));
      if (isLapsed) lapsed = united(lapsed, next);
      else if (next.isShown) return next;
      else found = united(found, next);
      if (!isLapsed && !unlikeOptions && (part.was || branches.length === 1)) edits.push(next.edit);
    }
    const edit = edits.length === 1 ? edits[0] : undefined;
    if (lapsed.leads.length === 0) return { ...found, edit };
    const leads =
      found.leads.length > 0
        ? lapsed.leads.filter((lead) => this.isPlausible(lead))
        : [...lapsed.leads, ...(edit ? [edit] : [])];
    const result = united(found, { leads });
    const isNew = ({ end }: Lead): boolean => !found.leads.some((lead) => identityOf(lead.end) === identityOf(end));
    return { ...result, isDoubtful: found.isDoubtful || lapsed.leads.some(isNew) };
  }

  /** A reference with steps is split into its computed keys and the bare name. */
  *#reference(part: Part, node: ReferenceExpression, isUnknown: boolean): Task {
    const { view } = part;
    const resolved = view.resolve(node);
    if ("severity" in resolved || view.scope.run.program.faulty.has(node)) return NOTHING;
    const { used, value } = resolved;
    if (used < node.steps.length) {
      const name = nameIn(node, used);
      const { source, keys } = traverse(part, node.steps.slice(used), value, name);
      return yield* this.#branches(source ? [...keys, plain(source)] : keys, isUnknown);
    }
    const round = view.roundOf(node.name);
    if (!round) return this.#stepInto(part, yield* this.#named(part, node, value));
    const member = inCollection(part, node.name, round);
    return member ? yield this.#about(member) : NOTHING;
  }

  *#named(part: Part, node: ReferenceExpression, value: Value): Task {
    const binding = bind(node);
    if ("severity" in binding) return NOTHING;
    const { key, reference } = binding;
    const { frame, instance } = part.view.scope;
    // Each time round a cycle may add a step to the path, so no question would ever come twice.
    if (this.#inCycles.some((one) => one.key === key && one.tree === frame.tree)) return NOTHING;
    if (reference.kind !== "each" && reference.kind !== "count")
      return yield this.question([frame, key], part, () => this.anyOf(this.origins.named(frame, key, part)));
    const collection = part.view.owner?.repetition?.expression;
    if (!collection) return NOTHING;
    const outer = this.origins.viewOf(frame);
    if (!isWhollyKnown(value) && instance.placeholder)
      return yield* this.anyOf([placeAt(key, collection, outer, { path: reference.kind === "each" ? [SHAPE] : [] })]);
    const own = mapLeads(this.ownKey(part.view), (lead) => ({ ...lead, head: key }));
    if (key !== "each.value" || outer.valueOf(collection)?.kind === "set") return own;
    return united(
      yield* this.anyOf([placeAt(key, collection, outer, { ...part, path: [instance.key, ...part.path] })]),
      own,
    );
  }
}

/**
 * A condition or key whose other options all differ from the earlier value did not choose differently, unless whatever changed
 * it has changed those options too.
 */
function shared(choice: Findings, options: Findings): Findings {
  if (options.leads.length >= MOST_LEADS || options.isShown) return { leads: choice.leads, isDoubtful: true };
  const ends = new Set(options.leads.map(({ end }) => identityOf(end)));
  return { leads: choice.leads.filter(({ end }) => ends.has(identityOf(end))), isDoubtful: true };
}
