// Which places have a value to show, and which must hide theirs.
import type { PlacedValue } from "@terrace/engine";
import type { Probe } from "@terrace/engine/internal";
import type { Expression } from "@terrace/parser";
import type { AttributeSchema } from "@terrace/schema";
import { isMapping, isOpen, isWhollyKnown, type Value } from "@terrace/values";
import type { Cursor } from "../syntax/cursor.ts";
import { type Member, shapeOfType } from "../syntax/shapes.ts";
import { probeOf } from "./probing.ts";

/** The arguments of the language whose value is worked out. The others hold names, types or settings. */
const EVALUATED = ["count", "for_each", "enabled", "value", "condition", "error_message", "labels", "prevent_destroy"];

type Spot = Pick<Cursor, "kind" | "blocks" | "contents" | "attribute">;

export function isEvaluated({ kind, blocks, contents, attribute }: Spot): boolean {
  if (
    kind !== "module" ||
    !attribute ||
    attribute.broken ||
    ["terraform", "import"].includes(blocks[0]?.type ?? "terraform")
  )
    return false;
  return !contents.arguments.get(attribute.name)?.isOfLanguage || EVALUATED.includes(attribute.name);
}

const holdsSecret = ({ sensitive, writeOnly, nested }: AttributeSchema): boolean =>
  sensitive === true || writeOnly === true || [...(nested?.attributes.values() ?? [])].some(holdsSecret);

/** A value need not be marked to be a secret: it is one once it is given to an argument that takes secrets. */
function takesSecret({ blocks, contents, attribute }: Spot): boolean {
  const argument = attribute && contents.arguments.get(attribute.name);
  if (argument?.isOfLanguage) return false;
  // Without its schema, any setting of a provider may be a credential.
  if (!argument) return blocks[0]?.type === "provider";
  return holdsSecret(argument) || (blocks.at(-1)?.type === "connection" && /password|key/.test(attribute.name));
}

/** The value at an offset of an argument, in each instance. */
export function valuesAt(probe: Probe, spot: Spot, file: string, offset: number): PlacedValue[] {
  const values = probe.valueAt(file, offset);
  if (!takesSecret(spot)) return values;
  return values.map((one) => ({ ...one, value: undefined, sensitive: true, type: "any", reasons: [] }));
}

function membersOf(value: Value): readonly Member[] {
  // The keys of a secret are secret too.
  if (value.marks) return [];
  if (!isMapping(value)) return shapeOfType(value.type).members;
  const entries = [...value.entries].filter(([, part]) => !isOpen(value) || isWhollyKnown(part));
  return entries.map(([name, part]) => ({ name, kind: "attribute", type: part.type }));
}

/** The names that an expression's value has in any instance, if it stood at an offset of the document. */
export async function evaluatedMembers(
  { snapshot, file, kind }: Pick<Cursor, "snapshot" | "file" | "kind">,
  offset: number,
  expression: Expression,
): Promise<Member[]> {
  if (kind !== "module") return [];
  const values = (await probeOf(snapshot)).evaluate(expression, { file: file.name, offset });
  return values.flatMap(({ value }) => membersOf(value));
}
