import type { Repetition } from "@terrace/config";
import { type Diagnostic, hasErrors } from "@terrace/diagnostics";
import { evaluateExpression, type Scope } from "@terrace/evaluator";
import { type BlockGroup, type BlockSource, forEachElement } from "@terrace/evaluator/internal";
import type { Expression, Loop, ReferenceExpression } from "@terrace/parser";
import { convert, isMapping, isOpen, isSequence, mark, Numbers, Type, Value, ValueError } from "@terrace/values";
import type { InstanceScope } from "../run/scope.ts";

/** The instance of a repeated block whose `each` and `count` are in force. */
export interface Owner {
  readonly address: string;
  readonly repetition: Repetition | undefined;
}

/** One element of a loop's collection. */
export interface Round {
  /** The names that hold its key and its value. A dynamic block's iterator holds both. */
  readonly names: Pick<Loop, "keyName" | "valueName"> | { readonly iterator: string };
  readonly collection: Expression;
  /** Where the collection is evaluated. */
  readonly outer: Viewpoint;
  /** Its place in the collection. Undefined in a set, and where that is unknown or secret. */
  readonly step: string | number | undefined;
  readonly key: Value;
  readonly value: Value;
}

/** A value as a key of a collection, unless it is secret. */
export function keyIn(value: Value | undefined): string | number | undefined {
  if (!value || value.marks) return undefined;
  if (value.kind === "bool") return String(value.value);
  return value.kind === "string"
    ? value.value
    : value.kind === "number"
      ? Numbers.toSafeInteger(value.value)
      : undefined;
}

/** A value in a primitive type, if it fits. */
export function coerced(value: Value | undefined, type: Type): Value | undefined {
  try {
    return value && convert(value, type);
  } catch (thrown) {
    if (thrown instanceof ValueError) return undefined;
    throw thrown;
  }
}

const binds = ({ names }: Round, name: string): boolean =>
  "iterator" in names ? names.iterator === name : names.valueName === name || names.keyName === name;

/**
 * A scope in which any part of an expression can be evaluated by itself, after the walk. It adds to an instance's scope the
 * variables of the loops and dynamic blocks around that part, and remembers what it has worked out.
 */
export class Viewpoint implements Scope {
  readonly scope: InstanceScope;
  readonly owner: Owner | undefined;
  readonly round: Round | undefined;
  #values: Map<Expression, Value | undefined> | undefined;
  #rounds: Map<Expression, Viewpoint[]> | undefined;

  constructor(scope: InstanceScope, owner?: Owner, round?: Round) {
    this.scope = scope;
    this.owner = owner;
    this.round = round;
  }

  get context(): Scope["context"] {
    return this.scope.context;
  }

  findFunction(name: string): ReturnType<InstanceScope["findFunction"]> {
    return this.scope.findFunction(name);
  }

  /** The innermost round that gives a name its value. */
  roundOf(name: string): Round | undefined {
    let { round } = this;
    while (round && !binds(round, name)) round = round.outer.round;
    return round;
  }

  resolve(node: ReferenceExpression): { readonly value: Value; readonly used: number } | Diagnostic {
    const round = this.roundOf(node.name);
    if (!round) return this.scope.resolve(node);
    const { names, key, value } = round;
    if ("iterator" in names) return { value: Value.object(Object.entries({ key, value })), used: 0 };
    return { value: names.valueName === node.name ? value : key, used: 0 };
  }

  /** Undefined after an error. */
  valueOf(expression: Expression): Value | undefined {
    this.#values ??= new Map();
    if (!this.#values.has(expression)) {
      const { value, diagnostics } = evaluateExpression(expression, this);
      this.#values.set(expression, hasErrors(diagnostics) ? undefined : value);
    }
    return this.#values.get(expression);
  }

  /** Undefined unless the condition is plainly true or false. Which way a secret one goes is not to be told. */
  truthOf(condition: Expression): boolean | undefined {
    const value = coerced(this.valueOf(condition), Type.bool);
    return value?.kind === "bool" && !value.marks ? value.value : undefined;
  }

  /** Whether a collection's elements are known, so that each of its rounds is a real one. */
  canList(collection: Expression): boolean {
    const value = this.valueOf(collection);
    return value !== undefined && (isSequence(value) || isMapping(value)) && !isOpen(value);
  }

  /** One viewpoint for each element. If they are not known, one with unknowns stands for all. */
  rounds(names: Round["names"], collection: Expression): readonly Viewpoint[] {
    this.#rounds ??= new Map();
    const known = this.#rounds.get(collection);
    if (known) return known;
    const whole = this.valueOf(collection) ?? Value.unknown();
    const views: Viewpoint[] = [];
    const add = (given: Value, value: Value): void => {
      const key = mark(given, whole.marks);
      const step = whole.kind === "set" ? undefined : keyIn(key);
      const round = { names, collection, outer: this, step, key, value: mark(value, whole.marks) };
      views.push(new Viewpoint(this.scope, this.owner, round));
    };
    if (this.canList(collection)) forEachElement(whole, true, add);
    else add(Value.unknown(), Value.unknown());
    this.#rounds.set(collection, views);
    return views;
  }

  /** The nested blocks of one type, each dynamic one once for each of its rounds. */
  blocksOf({ sources }: BlockGroup): { readonly source: BlockSource; readonly view: Viewpoint }[] {
    return sources.flatMap((source) => {
      const { generator } = source;
      return (generator ? this.rounds(generator, generator.forEach) : [this]).map((view) => ({ source, view }));
    });
  }
}
