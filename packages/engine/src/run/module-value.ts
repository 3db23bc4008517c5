// What a reference to a module call gives.
import type { Module, ModuleTree } from "@terrace/config";
import { Type, Value, withoutOptional } from "@terrace/values";
import { type Call, type Frame, gather } from "./frame.ts";

const typeOfOutput = ({ outputs }: Module, name: string): Type =>
  withoutOptional(outputs.get(name)?.constraint?.type ?? Type.dynamic);

/** If every output declares its whole type, all instances have one type, and form a list or map. No outputs will do too. */
const hasOneType = ({ outputs }: Module): boolean =>
  [...outputs.values()].every(({ constraint }) => constraint && !constraint.type.hasDynamic);

const instanceType = (module: Module, outputs: readonly string[]): Type =>
  Type.object(outputs.map((name) => [name, typeOfOutput(module, name)] as const));

/** The call's instances, each with just these outputs. */
export function valueOfCall({ module }: ModuleTree, { expansion, frames }: Call, outputs: readonly string[]): Value {
  const objectOf = ({ values }: Frame): Value =>
    Value.object(
      outputs.map((name) => [name, values.get(`output.${name}`) ?? Value.unknown(typeOfOutput(module, name))]),
    );
  const objects = Array.from(frames.values(), objectOf);
  const { kind, instances } = expansion;
  if ((kind !== "count" && kind !== "for_each") || !hasOneType(module)) return gather(expansion, objects);
  const type = instanceType(module, outputs);
  if (kind === "count") return Value.list(type, objects);
  return Value.map(
    type,
    objects.map((object, index) => [String(instances[index]?.key), object]),
  );
}

/** The unknown that stands for every value that a call could have, with just these outputs. */
export function anyValueOfCall({ module, call }: ModuleTree, outputs: readonly string[]): Value {
  const kind = call?.repetition?.kind;
  if (kind !== "count" && kind !== "for_each") return Value.unknown(instanceType(module, outputs));
  const type = hasOneType(module)
    ? instanceType(module, outputs)
    : Type.object(outputs.map((name) => [name, Type.dynamic] as const));
  return Value.unknown(kind === "count" ? Type.list(type) : Type.map(type));
}
