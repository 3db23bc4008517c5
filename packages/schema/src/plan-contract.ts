/**
 * What a provider may plan.
 *
 * A change passes through four values of one type: the stored `prior`, the `config` as written, the provider's
 * `planned`, and the actual result of the apply. The user approves the third, so two rules make that approval mean
 * something:
 *
 * - The plan follows the configuration, which this file checks. A configured attribute is planned as configured,
 *   unknowns too, or else as stored, which is how a provider says that the two mean the same. Only a computed attribute
 *   that is left null is the provider's to choose. Nested blocks keep their number and keys.
 * - The result follows the plan, which `apply-contract.ts` checks. What was known stays, and only an unknown is filled
 *   in.
 *
 * With `name = "Web"` configured and "web" stored, a provider may plan "Web" or "web", but neither "WEB" nor an
 * unknown. For a computed `id` it may plan anything, and must plan an unknown if it cannot tell.
 *
 * Trusting providers was rejected: a wrong planned value flows into the resources that refer to it, and the error would
 * blame those, halfway through an apply. But the checks only list breaches. Providers on the legacy SDK commit them as
 * a matter of course, so what a breach costs is for the caller to decide.
 */
import { identical, isMapping, isSequence, isWhollyKnown, type Path, type Value } from "@terrace/values";
import { type Breach, breach } from "./breach.ts";
import type { AttributeSchema, BlockSchema, NestedAttributes, NestedBlock } from "./schema.ts";
import { childOf, childrenOf, isSingle, type Shape, type Step, sizeOf } from "./shape.ts";

/** The same place in the three values. */
interface Place {
  readonly path: Path;
  readonly prior: Value;
  readonly config: Value;
  readonly planned: Value;
}

const enter = ({ path, prior, config, planned }: Place, step: Step): Place => ({
  path: [...path, step],
  prior: childOf(prior, step),
  config: childOf(config, step),
  planned: childOf(planned, step),
});

function checkPresence({ path, config, planned }: Place): Breach[] | undefined {
  if (config.kind === "null") return planned.kind === "null" ? [] : breach(path, "is planned but not configured");
  return planned.kind === "null" ? breach(path, "is configured but planned as null") : undefined;
}

/** Lists and maps must keep the configuration's indexes and keys. */
function checkElements(shape: Shape, place: Place): Breach[] {
  const { path, config, planned } = place;
  if (sizeOf(planned) !== sizeOf(config)) {
    return breach(path, `is planned with ${sizeOf(planned)} elements but configured with ${sizeOf(config)}`);
  }
  if (isMapping(planned) && isMapping(config) && [...planned.entries.keys()].some((key) => !config.entries.has(key))) {
    return breach(path, "is planned with other keys than are configured");
  }
  return [...childrenOf(planned)].flatMap(([step]) => checkObject(shape, enter(place, step)));
}

/** Elements that are not wholly known may turn out equal, and merge. */
const fewestElements = (set: Value): number => (isWhollyKnown(set) ? sizeOf(set) : Math.min(1, sizeOf(set)));

function checkNestedAttributes(nested: NestedAttributes, place: Place): Breach[] {
  const { path, config, planned } = place;
  const presence = checkPresence(place);
  if (presence) return presence;
  if (config.kind === "unknown") return breach(path, "is planned as known, but its configuration is not known yet");
  if (planned.kind === "unknown") return breach(path, "is configured but planned as unknown");
  if (isSingle(nested.nesting)) return checkObject(nested, place);
  if (nested.nesting !== "set") return checkElements(nested, place);
  const sizesAgree = fewestElements(planned) <= sizeOf(config) && fewestElements(config) <= sizeOf(planned);
  return sizesAgree ? [] : breach(path, "is planned with another number of elements than is configured");
}

function checkAttribute(attribute: AttributeSchema, place: Place): Breach[] {
  const { path, prior, config, planned } = place;
  if (attribute.writeOnly) return planned.kind === "null" ? [] : breach(path, "is write-only but has a planned value");
  if (identical(planned, config)) return [];
  if (config.kind === "null") {
    return attribute.computed || planned.kind === "null"
      ? []
      : breach(path, "has a planned value, but is neither configured nor computed");
  }
  // Keeping the stored value is how a provider says that the configured one means the same.
  if (prior.kind !== "null" && identical(planned, prior)) return [];
  if (attribute.nested) return checkNestedAttributes(attribute.nested, place);
  return breach(path, "has a planned value that is neither the configured one nor the stored one");
}

function checkBlocks({ nesting, block }: NestedBlock, place: Place): Breach[] {
  const { path, config, planned } = place;
  if (identical(planned, config)) return [];
  if (config.kind === "unknown") return breach(path, "is planned as known, but its dynamic block is not known yet");
  if (planned.kind === "unknown" || (isSequence(planned) && planned.items.some(({ kind }) => kind === "unknown"))) {
    return breach(path, "is a block planned as unknown; only the attributes in a block may be unknown");
  }
  if (isSingle(nesting)) return checkObject(block, place);
  if (planned.kind === "null") return breach(path, "is planned as null; no blocks must be an empty collection");
  // Nothing pairs a planned element of a set with a configured one, so the provider is trusted.
  return nesting === "set" ? [] : checkElements(block, place);
}

function checkObject(shape: Shape, place: Place): Breach[] {
  const presence = checkPresence(place);
  if (presence) return presence;
  const breaches: Breach[] = [];
  for (const [name, attribute] of shape.attributes) breaches.push(...checkAttribute(attribute, enter(place, name)));
  for (const [name, nested] of shape.blocks ?? []) breaches.push(...checkBlocks(nested, enter(place, name)));
  return breaches;
}

/**
 * Lists where a provider's plan departs from the configuration; empty if it does not. The values have the block's type,
 * and may hold unknowns. `prior` is null for a create, and a null `config` needs a null plan. Marks are ignored.
 */
export const checkPlanned = (block: BlockSchema, prior: Value, config: Value, planned: Value): Breach[] =>
  checkObject(block, { path: [], prior, config, planned });
