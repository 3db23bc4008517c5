// What a state or a plan has of each instance, read without a provider's schema.
import { formatResourceInstance } from "@terrace/addrs";
import type { Plan } from "@terrace/plan";
import { fromStoredPaths, type State, type StoredObject } from "@terrace/state";
import {
  deepMarks,
  isMapping,
  isSequence,
  type Json,
  mapChildren,
  mark,
  markPaths,
  parseJson,
  SENSITIVE,
  Type,
  Value,
  ValueError,
  valueFromJson,
} from "@terrace/values";
import type { Site } from "../resources/sites.ts";
import { childAt, differ, textOfValue } from "../trace/paths.ts";
import { resourceValue } from "./resource-value.ts";

/** Where `inspect` finds the attributes that only a provider gives. A plan wins over a state. */
export interface Records {
  readonly state?: State | undefined;
  readonly plan?: Plan | undefined;
}

const storedLists = new WeakSet<Value>();

/** Whether a value is an attribute from a state that may be a list or a set. */
export const isStoredList = (value: Value): boolean => storedLists.has(value);

/** An attribute of any type is stored as `{value, type}`, which only the schema could tell from such an object for sure. */
function attributeFrom(json: Json): Value {
  try {
    if (json instanceof Map && json.size === 2 && json.has("value") && json.has("type"))
      return valueFromJson(json, Type.dynamic);
  } catch (thrown) {
    if (!(thrown instanceof ValueError)) throw thrown;
  }
  const value = valueFromJson(json);
  if (value.kind === "tuple") storedLists.add(value);
  return value;
}

/** Older states do not list what a schema calls sensitive, so such names count too. */
const SECRET_NAME =
  /(^|_)(password|passphrase|secret|token|private_key|secret_key|access_key|connection_string)(_(string|binary|pem|pem_pkcs8|openssh|v4))?$/;
const SECRET_OF_TYPE = new Map([
  ["random_password", ["result", "bcrypt_hash"]],
  ["aws_ssm_parameter", ["value"]],
  ["local_sensitive_file", ["content", "content_base64"]],
]);

function withSecretNames(value: Value, more: readonly string[] = []): Value {
  return mapChildren(value, (child, name) =>
    child.kind === "string" && (SECRET_NAME.test(String(name)) || more.includes(String(name)))
      ? mark(child, SENSITIVE)
      : withSecretNames(child),
  );
}

function storedValue(type: string, stored: StoredObject | undefined): Value | undefined {
  if (!stored || stored.flatAttributes) return undefined;
  try {
    const json = parseJson(stored.attributes);
    if (!(json instanceof Map)) return undefined;
    const value = Value.object(Array.from(json, ([name, part]) => [name, attributeFrom(part)]));
    return withSecretNames(
      markPaths(value, fromStoredPaths(stored.sensitivePaths), SENSITIVE),
      SECRET_OF_TYPE.get(type),
    );
  } catch (thrown) {
    if (thrown instanceof ValueError) return undefined;
    throw thrown;
  }
}

/** The written value, sensitive wherever the recorded one is. */
export function withMarksOf(written: Value, recorded: Value | undefined): Value {
  if (!recorded || !deepMarks(recorded)) return written;
  // The elements of a set are recorded in another order than they are written, so each is compared with all.
  if (!recorded.marks && isSequence(written) && isSequence(recorded))
    return mapChildren(written, (child) => recorded.items.reduce(withMarksOf, child));
  if (recorded.marks || !isMapping(written) || !isMapping(recorded)) return mark(written, SENSITIVE);
  return mapChildren(written, (child, key) => withMarksOf(child, recorded.entries.get(String(key))));
}

function overlaid(written: Value, recorded: Value, blockLists: ReadonlySet<Value>): Value {
  const open = resourceValue(written, blockLists);
  if (!isMapping(written) || !isMapping(open) || !isMapping(recorded)) return open;
  const entries = new Map(recorded.entries);
  for (const [name, value] of written.entries) {
    const earlier = entries.get(name);
    const blocks = blockLists.has(value) && isSequence(value) ? value.items : undefined;
    if (earlier && (value.kind === "null" || blocks?.length === 0)) continue;
    // Only a lone block can be paired with its record.
    const [block, pair] =
      blocks?.length === 1 && earlier && isSequence(earlier) && earlier.items.length === 1
        ? [blocks[0], earlier.items[0]]
        : [];
    const now = block && pair ? Value.tuple([overlaid(block, pair, blockLists)]) : (open.entries.get(name) ?? value);
    entries.set(name, block ? mark(now, earlier?.marks ?? 0) : withMarksOf(now, earlier));
  }
  return mark(Value.object(entries), written.marks | recorded.marks);
}

/** A data source that is asked something else would give something else. */
function isOutdated(written: Value, recorded: Value): boolean {
  if (!isMapping(written) || !isMapping(recorded)) return false;
  return [...written.entries].some(
    ([name, value]) => textOfValue(value) !== undefined && differ(recorded.entries.get(name), value),
  );
}

export class Recorded {
  readonly #state: State | undefined;
  readonly #planned = new Map<string, Value>();

  constructor({ state, plan }: Records) {
    this.#state = plan?.priorState ?? state;
    for (const { address, deposed, after } of plan?.changes ?? [])
      if (deposed === undefined && after.kind !== "null") this.#planned.set(formatResourceInstance(address), after);
  }

  /** What to list of an instance, and what references to it see. The arguments as they are written now win. */
  combine(
    { name, address, placeholder }: Site,
    written: Value,
    blockLists: ReadonlySet<Value>,
  ): { listed: Value; referred: Value } {
    const found = placeholder
      ? undefined
      : (this.#planned.get(name) ?? storedValue(address.type, this.#state?.instances.get(name)?.current));
    if (!found) return { listed: written, referred: resourceValue(written, blockLists) };
    const listed = withMarksOf(written, found);
    if (address.mode === "data" && isOutdated(written, found))
      return { listed, referred: withMarksOf(resourceValue(written, blockLists), found) };
    const referred = overlaid(written, found, blockLists);
    // `terraform_data` copies its input to its output, and loses the marks on the way.
    const echoes = address.type === "terraform_data" && deepMarks(childAt(referred, "input") ?? referred) !== 0;
    return { listed, referred: echoes ? markPaths(referred, [["output"]], SENSITIVE) : referred };
  }
}
