import { mapChildren, Value } from "@terrace/values";
import { impliedType } from "./implied-type.ts";
import type { BlockSchema, Nesting } from "./schema.ts";
import { pairWithStored } from "./set-pairing.ts";
import { childOf, childrenOf, innerOf, isSingle, type Shape } from "./shape.ts";

/** Whether nested objects hold something that only a configuration can have put there. */
function holdsConfigured(shape: Shape, nesting: Nesting, value: Value): boolean {
  const objects = isSingle(nesting) ? [value] : Array.from(childrenOf(value), ([, object]) => object);
  return objects.some((object) =>
    [...childrenOf(object)].some(([name, member]) => {
      const { computed, nested } = shape.attributes.get(String(name)) ?? {};
      return member.kind !== "null" && (!computed || (nested && holdsConfigured(nested, nested.nesting, member)));
    }),
  );
}

function proposeObjects(shape: Shape, nesting: Nesting, prior: Value, config: Value): Value {
  if (isSingle(nesting)) return proposeObject(shape, prior, config);
  if (nesting !== "set")
    return mapChildren(config, (object, step) => proposeObject(shape, childOf(prior, step), object));
  const takeStored = pairWithStored(shape, prior);
  return mapChildren(config, (object) => proposeObject(shape, takeStored(object) ?? Value.null(), object));
}

function proposeMember(shape: Shape, name: string, prior: Value, config: Value): Value {
  const { computed, optional, nested } = shape.attributes.get(name) ?? {};
  if (computed && config.kind === "null") {
    const wasRemoved = optional && nested && holdsConfigured(nested, nested.nesting, prior);
    return wasRemoved ? config : prior;
  }
  const inner = innerOf(shape, name);
  return inner ? proposeObjects(inner.shape, inner.nesting, prior, config) : config;
}

const proposeObject = (shape: Shape, prior: Value, config: Value): Value =>
  prior.kind === "null"
    ? config
    : mapChildren(config, (member, name) => proposeMember(shape, String(name), childOf(prior, name), member));

/**
 * What a provider starts its plan from: the configuration, with stored values for computed attributes that it leaves
 * unset. With a null prior or a null configuration, it is the configuration.
 */
export const proposedNew = (block: BlockSchema, prior: Value, config: Value): Value =>
  proposeObject(block, prior, config);

/** What is known of a data source before it is read: computed attributes that are unset are unknown. */
export const plannedDataValue = (block: BlockSchema, config: Value): Value =>
  proposeObject(block, Value.unknown(impliedType(block)), config);
