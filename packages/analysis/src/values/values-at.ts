// Which places have a value to show, and which must hide theirs.
import type { PlacedValue } from "@terrace/engine";
import type { Probe } from "@terrace/engine/internal";
import type { Expression } from "@terrace/parser";
import type { AttributeSchema } from "@terrace/schema";
import { isMapping, isOpen, isSequence, isWhollyKnown, type Value } from "@terrace/values";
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
  const argument = contents.arguments.get(attribute.name);
  // Without its schema, any setting of a provider may be a credential.
  if (!argument) return blocks[0]?.type !== "provider";
  return !argument.isOfLanguage || EVALUATED.includes(attribute.name);
}

const holdsSecret = ({ sensitive, writeOnly, nested }: AttributeSchema): boolean =>
  sensitive === true || writeOnly === true || [...(nested?.attributes.values() ?? [])].some(holdsSecret);

/** A value need not be marked to be a secret: it is one once it is given to an argument that takes secrets. */
function takesSecret({ blocks, contents, attribute }: Spot): boolean {
  const argument = attribute && contents.arguments.get(attribute.name);
  if (!argument) return false;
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

/**
 * The names that an expression's value has in any instance, if it stood at the cursor. The argument is likely broken in the
 * text that was evaluated, so the loops around the cursor are put around the expression again.
 */
export async function evaluatedMembers(cursor: Cursor, expression: Expression): Promise<Member[]> {
  const { snapshot, file, kind, attribute, expressions, offset } = cursor;
  if (kind !== "module" || !attribute) return [];
  const loops = expressions.flatMap((node) =>
    (node.kind === "for" || node.kind === "templateFor") && offset > node.collection.end ? node : [],
  );
  const plain = { kind: "for", key: undefined, groups: false, condition: undefined } as const;
  const looped = loops.reduceRight<Expression>((value, loop) => ({ ...loop, ...plain, value }), expression);
  const results = (await probeOf(snapshot)).evaluate(looped, { file: file.name, offset: attribute.start });
  const values = loops.reduce(
    (outer) => outer.flatMap((value) => (isSequence(value) && !value.marks ? value.items : [])),
    results.map(({ value }) => value),
  );
  return values.flatMap(membersOf);
}
