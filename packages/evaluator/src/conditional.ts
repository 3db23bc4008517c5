import { span } from "@terrace/diagnostics";
import type { ConditionalExpression, Expression } from "@terrace/parser";
import { convert, deepMarks, describeType, isOpen, mark, Type, unify, Value } from "@terrace/values";
import { aTypeOf, coerce } from "./coercion.ts";
import { eitherOf } from "./refinements.ts";
import { asValueError, type Prepare, type Prepared, type Run, reasonOf } from "./run.ts";

const INCONSISTENT = "Inconsistent conditional result types";

const isBareNull = (value: Value): boolean =>
  value.kind === "null" && value.type.kind === "dynamic" && value.marks === 0;

function commonType(a: Value, b: Value): Type | undefined {
  if (isBareNull(a)) return b.type;
  if (isBareNull(b) || a.type === b.type) return a.type;
  return a.type.kind === "dynamic" || b.type.kind === "dynamic" ? Type.dynamic : unify([a.type, b.type]);
}

/** Points to the first part in which two types disagree. Attribute names are left out when they may be secret. */
function describeMismatch(a: Type, b: Type, namesKeys: boolean): string {
  if (a.kind === "object" && b.kind === "object" && namesKeys) {
    for (const [name, own] of a.attributes) {
      const other = b.attributes.get(name);
      if (other && !unify([own, other])) return `in the attribute "${name}", ${describeMismatch(own, other, true)}`;
    }
    for (const [having, lacking, which] of [
      [a, b, "first"],
      [b, a, "second"],
    ] as const) {
      const name = [...having.attributes.keys()].find((key) => !lacking.attributes.has(key));
      if (name !== undefined) return `only the ${which} has the attribute "${name}"`;
    }
  }
  if (a.kind === "tuple" && b.kind === "tuple") {
    if (a.elements.length !== b.elements.length)
      return `the first has ${a.elements.length} elements and the second ${b.elements.length}`;
    for (const [index, own] of a.elements.entries()) {
      const other = b.elements[index];
      if (other && !unify([own, other])) return `at index ${index}, ${describeMismatch(own, other, namesKeys)}`;
    }
  }
  return `the first is ${describeType(a)} and the second ${describeType(b)}`;
}

interface Arm {
  readonly node: ConditionalExpression;
  readonly condition: Prepared;
  readonly whenTrue: Prepared;
}

/**
 * Both results are evaluated, since both decide the type, but only the chosen one's errors count.
 * The problems from `start` on are those of `whenFalse`.
 */
function choose(run: Run, arm: Arm, whenFalse: Value, start: number): Value {
  const { node } = arm;
  const middle = run.problems.length;
  const whenTrue = arm.whenTrue(run);
  const end = run.problems.length;
  const type = commonType(whenTrue, whenFalse);
  if (!type) {
    run.discard(start);
    const detail = (secret: boolean) => {
      const namesKeys = !secret && (deepMarks(whenTrue) | deepMarks(whenFalse)) === 0;
      return `Both results must convert to one type, but ${describeMismatch(whenTrue.type, whenFalse.type, namesKeys)}.`;
    };
    return run.fail(INCONSISTENT, detail, span(node.whenTrue, node.whenFalse), node);
  }
  const given = arm.condition(run);
  const marks = given.marks | whenTrue.marks | whenFalse.marks;
  const condition = given.kind === "unknown" ? given : coerce(given, Type.bool);
  run.scope?.onBranch?.(node, condition?.kind === "bool" ? condition.value : undefined);
  if (condition?.kind !== "bool") {
    run.discard(start, end);
    if (given.kind === "unknown") return mark(eitherOf(whenTrue, whenFalse, type), marks);
    if (given.kind === "null")
      run.fail(
        "Null condition",
        "A condition must be true or false, but this is null.",
        node.condition,
        node.condition,
      );
    else
      run.fail(
        "Incorrect condition type",
        () => `A condition must be true or false, but this is ${aTypeOf(given)}.`,
        node.condition,
        node.condition,
      );
    return Value.unknown(type);
  }
  if (condition.value) run.discard(start, middle);
  else run.discard(middle, end);
  const chosen = condition.value ? whenTrue : whenFalse;
  try {
    return mark(isOpen(chosen) ? chosen : convert(chosen, type), marks);
  } catch (thrown) {
    const cause = asValueError(thrown);
    const place = condition.value ? node.whenTrue : node.whenFalse;
    run.fail(
      INCONSISTENT,
      (secret) =>
        `This must convert to the other result's type: ${reasonOf(cause, secret || deepMarks(chosen) !== 0)}.`,
      place,
      place,
    );
    return Value.unknown(type);
  }
}

export function prepareConditional(first: ConditionalExpression, prepare: Prepare): Prepared {
  const arms: Arm[] = [];
  let node: Expression = first;
  for (; node.kind === "conditional"; node = node.whenFalse) {
    arms.push({ node, condition: prepare(node.condition), whenTrue: prepare(node.whenTrue) });
  }
  arms.reverse();
  const otherwise = prepare(node);
  return (run) => {
    const start = run.problems.length;
    let value = otherwise(run);
    for (const arm of arms) value = choose(run, arm, value, start);
    return value;
  };
}
