import type { Range } from "@terrace/diagnostics";
import { type Expression, staticKey } from "@terrace/parser";
import { type Cursor, touches } from "./cursor.ts";
import { namesAt, shapeOfExpression } from "./names.ts";
import { follow, type Member, memberNamed, memberOfAttribute, NO_SHAPE, type Shape, shapeOfMember } from "./shapes.ts";

/** A reference up to the step at the cursor, and what that part names. */
export interface Subject {
  readonly range: Range;
  readonly member: Member | undefined;
  /** Its last step picks an element of a collection. */
  readonly isElement: boolean;
  /** Of the last of its steps that names something which is declared. */
  readonly declaration: Range | undefined;
}

/**
 * The reference or traversal at the cursor, if there is one. A cursor on a word such as `var`, or on a resource's type, means
 * the declaration that follows it, and one on a key in quotes means that step.
 */
export function subjectAt(cursor: Cursor): Subject | undefined {
  const { expressions, offset } = cursor;
  const depth = expressions.length - (expressions.at(-1)?.kind === "literal" ? 2 : 1);
  const node = expressions[depth];
  if (node?.kind !== "reference" && node?.kind !== "traversal") return undefined;
  const names = namesAt({ ...cursor, expressions: expressions.slice(0, depth + 1) });
  const { file, start, steps } = node;
  let member = node.kind === "reference" ? memberNamed(names, node.name) : undefined;
  let shape = node.kind === "reference" ? shapeOfMember(member) : shapeOfExpression(node.source, names);
  let [declaration, end] = [
    member?.declaration,
    node.kind === "reference" ? start + node.name.length : node.source.end,
  ];
  let isElement = false;
  for (const step of steps) {
    const isGroup = member?.kind === "keyword" || member?.kind === "type";
    if (step.start >= offset && !isGroup) break;
    member = memberNamed(shape, staticKey(step));
    isElement = !member && shape.element !== undefined;
    [shape, declaration, end] = [follow(shape, [step]), member?.declaration ?? declaration, step.end];
  }
  return { range: { file, start, end }, member, isElement, declaration };
}

export const keyOf = (key: Expression): string | undefined =>
  (key.kind === "literal" || key.kind === "jsonString") && typeof key.value === "string" ? key.value : undefined;

/** The shape that the argument's type asks for, at the innermost of these expressions. */
export function expectedShape({ attribute, contents }: Cursor, path: readonly Expression[]): Shape {
  const argument = attribute && contents.arguments.get(attribute.name);
  let shape = argument ? shapeOfMember(memberOfAttribute(attribute.name, argument)) : NO_SHAPE;
  for (const [depth, outer] of path.slice(0, -1).entries()) {
    const inner = path[depth + 1];
    const item = outer.kind === "object" ? outer.items.find(({ value }) => value === inner) : undefined;
    const member = item && memberNamed(shape, keyOf(item.key));
    const isElement = item || outer.kind === "tuple" || (outer.kind === "for" && inner === outer.value);
    const isSame = outer.kind === "parentheses" || (outer.kind === "conditional" && inner !== outer.condition);
    if (!isSame) shape = member ? shapeOfMember(member) : (isElement && shape.element?.()) || NO_SHAPE;
  }
  return shape;
}

export const isOnName = ({ attribute, offset }: Cursor): boolean =>
  attribute !== undefined && touches(attribute.nameRange, offset);
