import type { Repetition } from "@terrace/config";
import { type Diagnostic, error, limits } from "@terrace/diagnostics";
import {
  convert,
  describeType,
  EPHEMERAL,
  isMapping,
  isOpen,
  isWhollyKnown,
  Numbers,
  SENSITIVE,
  Type,
  Value,
  ValueError,
} from "@terrace/values";
import { type Expansion, type Instance, SINGLE } from "./frame.ts";
import type { InstanceScope } from "./scope.ts";

const ONE: Expansion = { kind: "single", instances: [SINGLE] };

/** One placeholder, which stands for any number of instances. */
export const unknownExpansion = (each?: Value): Expansion => ({
  kind: "unknown",
  instances: [{ key: undefined, each, placeholder: true }],
});

type Refuse = (why: string, summary?: string) => Diagnostic;

const tooMany = (refuse: Refuse): Diagnostic =>
  refuse(`It asks for more than the limit of ${limits.instances} instances of one block.`);

function converted(value: Value, type: Type, refuse: Refuse): Value | Diagnostic {
  try {
    return convert(value, type);
  } catch (thrown) {
    if (!(thrown instanceof ValueError)) throw thrown;
    return refuse(`It must be a ${type.kind}: ${thrown.message}.`, "Incorrect value type");
  }
}

function byCount(given: Value, refuse: Refuse): Expansion | Diagnostic {
  const value = converted(given, Type.number, refuse);
  if ("severity" in value) return value;
  if (value.kind !== "number") return unknownExpansion();
  const count = Numbers.toSafeInteger(value.value);
  if (count === undefined || count < 0) return refuse("It must be a whole number, zero or more.");
  if (count > limits.instances) return tooMany(refuse);
  return { kind: "count", instances: Array.from({ length: count }, (_, key) => ({ key })) };
}

function byEnabled(given: Value, refuse: Refuse): Expansion | Diagnostic {
  const value = converted(given, Type.bool, refuse);
  if ("severity" in value) return value;
  if (value.kind !== "bool") return unknownExpansion();
  return value.value ? ONE : { kind: "disabled", instances: [] };
}

function byForEach(value: Value, refuse: Refuse): Expansion | Diagnostic {
  const { type } = value;
  if (isOpen(value)) return unknownExpansion();
  if (isMapping(value)) {
    if (value.entries.size > limits.instances) return tooMany(refuse);
    return { kind: "for_each", instances: Array.from(value.entries, ([key, each]) => ({ key, each })) };
  }
  if (!["set", "map", "object", "dynamic"].includes(type.kind)) {
    const advice = type.kind === "list" || type.kind === "tuple" ? " For a list of strings, use toset()." : "";
    return refuse(`It must be a map or a set of strings, but it is a ${describeType(type)}.${advice}`);
  }
  if (value.kind !== "set" || !isWhollyKnown(value)) {
    return unknownExpansion(Value.unknown("element" in type ? type.element : Type.dynamic));
  }
  if (value.items.length > limits.instances) return tooMany(refuse);
  const instances: Instance[] = [];
  for (const each of value.items) {
    if (each.kind !== "string") {
      const found = each.kind === "null" ? "null" : `a ${describeType(each.type)}`;
      return refuse(`A set must hold only strings, but this one holds ${found}.`, "Invalid for_each set argument");
    }
    instances.push({ key: each.value, each });
  }
  return { kind: "for_each", instances };
}

/** The instances that a value of `count`, `for_each` or `enabled` asks for. */
export function expansionOf({ kind, expression }: Repetition, value: Value): Expansion | Diagnostic {
  const refuse: Refuse = (why, summary = `Invalid ${kind} argument`) => error(summary, why, expression);
  if (value.marks & EPHEMERAL) return refuse("It is ephemeral, but instances must be the same in plan and apply.");
  if (value.marks & SENSITIVE && kind !== "count")
    return refuse("It is sensitive, and the instances' addresses would show it.");
  if (value.kind === "null") return refuse("It is null.");
  return { count: byCount, for_each: byForEach, enabled: byEnabled }[kind](value, refuse);
}

/** Evaluates a block's repetition in one module instance. Halts on an error. */
export async function expand(repetition: Repetition | undefined, scope: InstanceScope): Promise<Expansion> {
  if (!repetition) return ONE;
  const { run } = scope;
  if (run.mode.expand) return run.mode.expand(repetition, scope);
  const expansion = expansionOf(repetition, await run.evaluate(repetition.expression, scope));
  if ("severity" in expansion) return run.report.halt(expansion);
  return run.mode.instances?.(expansion, repetition, scope) ?? expansion;
}
