import { textOf } from "@terrace/diagnostics";
import type { Hover, Part, Span } from "../results.ts";
import { type Cursor, touches } from "../syntax/cursor.ts";
import { namesAt } from "../syntax/names.ts";
import { follow, type Member, memberNamed, shapeOfMember } from "../syntax/shapes.ts";
import { typeText } from "../syntax/type-text.ts";
import { signatureOf } from "./signatures.ts";

const code = (text: string): Part => ({ kind: "code", text });
const prose = (text: string | undefined): Part[] => (text ? [{ kind: "prose", text }] : []);

const describe = (name: string, { type, description }: Partial<Member>): Part[] => [
  code(type ? `${name}: ${typeText(type)}` : name),
  ...prose(description),
];

export function hoverAt(cursor: Cursor): Hover | undefined {
  const { attribute, offset, contents } = cursor;
  const over = ({ start, end }: Span, parts: Part[]): Hover => ({ start, end, parts });
  const argument = attribute && touches(attribute.nameRange, offset) && contents.arguments.get(attribute.name);
  if (argument) return over(attribute.nameRange, describe(attribute.name, argument));
  const node = cursor.expressions.at(-1);
  const signature = node?.kind === "call" && signatureOf(cursor, node.name);
  if (signature) return over(node.nameRange, [code(signature.label), ...prose(signature.documentation)]);
  const last = node?.kind === "reference" ? node.steps.at(-1) : undefined;
  if (node?.kind !== "reference" || last?.kind !== "attribute") return undefined;
  const holder = follow(shapeOfMember(memberNamed(namesAt(cursor), node.name)), node.steps.slice(0, -1));
  const member = memberNamed(holder, last.name);
  return member && over(node, describe(textOf(node), member));
}
