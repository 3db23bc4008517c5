import { textOf } from "@terrace/diagnostics";
import type { PlacedValue } from "@terrace/engine";
import type { Block } from "@terrace/parser";
import type { Hover, Part, Span } from "../results.ts";
import { ofVariables, resourceSchema } from "../syntax/contents.ts";
import { type Cursor, touches } from "../syntax/cursor.ts";
import { type Member, memberNamed } from "../syntax/shapes.ts";
import { expectedShape, isOnName, keyOf, subjectAt } from "../syntax/subject.ts";
import { typeText } from "../syntax/type-text.ts";
import { hasInstances, instancesOf } from "../values/instances.ts";
import { probeOf } from "../values/probing.ts";
import { shortened, valueText } from "../values/value-text.ts";
import { isEvaluated, valuesAt } from "../values/values-at.ts";
import { signatureOf } from "./signatures.ts";

const MOST_INSTANCES_SHOWN = 12;
const MOST_CHARACTERS = 4000;

const code = (text: string): Part[] => [{ kind: "code", text: shortened(text, MOST_CHARACTERS) }];
const prose = (text: string | undefined): Part[] => (text ? [{ kind: "prose", text }] : []);

const firstOf = (lines: readonly string[]): string[] =>
  lines.length <= MOST_INSTANCES_SHOWN
    ? [...lines]
    : [...lines.slice(0, MOST_INSTANCES_SHOWN), `# … and ${lines.length - MOST_INSTANCES_SHOWN} more`];

/** `values` give the type of what declares none. */
function declared(name: string, member: Partial<Member> = {}, values: readonly PlacedValue[] = []): Part[] {
  const { type, description, deprecated, deprecationMessage } = member;
  const [found] = new Set(values.map((one) => one.type)).size === 1 ? values : [];
  const evaluated = found && found.type !== "any" && found.type.length <= 72 ? found.type : undefined;
  const shown = type && type.kind !== "dynamic" ? typeText(type) : evaluated;
  return [
    ...code(shown ? `${name}: ${shown}` : name),
    ...prose(description),
    ...prose(deprecated ? `Deprecated. ${deprecationMessage ?? ""}`.trim() : undefined),
  ];
}

const nameOf = ({ address, loop_keys: keys }: PlacedValue): string =>
  keys.length === 0
    ? address
    : `${address}, for ${keys.map((key) => (key === null ? "?" : JSON.stringify(key))).join(", ")}`;

/** One value if all instances agree, or else each under its address; then why any is unknown. */
function evaluated(values: readonly PlacedValue[]): Part[] {
  if (values.length === 0) return [];
  const texts = values.map((value) => valueText(value, ""));
  const labelled = values.map((value, index) => `# ${nameOf(value)}\n${texts[index]}`);
  const reasons = values.flatMap((value) => value.reasons).map(({ subject, text }) => `${subject} ${text}.`);
  return [
    ...code((new Set(texts).size === 1 ? texts.slice(0, 1) : firstOf(labelled)).join("\n")),
    ...[...new Set(reasons)].slice(0, 3).flatMap(prose),
  ];
}

async function ofHeader(cursor: Cursor, block: Block): Promise<Part[]> {
  const { tree, file, offset, snapshot, contents, blocks } = cursor;
  const { type, labels, typeRange } = block;
  const [name = ""] = labels;
  const kind = contents.blocks.get(type);
  if (touches(typeRange, offset) || cursor.kind !== "module") return kind ? declared(type, { ...kind }) : [];
  if (type === "dynamic") return declared(name, { ...contents.blocks.get(name) });
  if (blocks.length > 0) return [];
  const probe = await probeOf(snapshot);
  if (!hasInstances(block)) {
    const values = probe.valueAt(file.name, offset);
    if (type === "output")
      return [
        ...declared(`output.${name}`, { description: tree.module.outputs.get(name)?.description }, values),
        ...evaluated(values),
      ];
    const variable = type === "variable" && ofVariables(tree.module).arguments.get(name);
    return variable ? [...declared(`var.${name}`, variable, values), ...evaluated(values)] : [];
  }
  const schema = type === "module" ? undefined : resourceSchema(cursor, type, labels);
  const { summary, addresses } = instancesOf(probe, block);
  return [
    ...prose(`${summary.replace(/^./, (first) => first.toUpperCase())}.`),
    ...(addresses.length > 0 ? code(firstOf(addresses).join("\n")) : []),
    ...prose(schema?.description),
    ...prose(
      schema || type === "module" ? undefined : `No schema of ${name} is at hand, so its arguments are not checked.`,
    ),
  ];
}

/** What is declared about the innermost thing at the cursor, and the part of the text that names it. */
function staticSubject(cursor: Cursor): { span: Span; name: string; member: Partial<Member> | undefined } | undefined {
  const { attribute, contents, expressions, blocks } = cursor;
  const [holder, node] = [expressions.at(-2), expressions.at(-1)];
  if (attribute && isOnName(cursor)) {
    const name = blocks[0]?.type === "locals" ? `local.${attribute.name}` : attribute.name;
    return { span: attribute.nameRange, name, member: contents.arguments.get(attribute.name) };
  }
  const subject = subjectAt(cursor);
  // What leads up to a traversal's steps may be long, and may hold a secret that is written out.
  const name = subject && (node?.kind === "reference" ? textOf(subject.range) : subject.member?.name);
  if (subject && name) return { span: subject.range, name, member: subject.member };
  const key =
    holder?.kind === "object" && node && holder.items.some((item) => item.key === node) ? keyOf(node) : undefined;
  if (key === undefined || !node) return undefined;
  return { span: node, name: key, member: memberNamed(expectedShape(cursor, expressions.slice(0, -1)), key) };
}

async function ofArgument(cursor: Cursor): Promise<Hover | undefined> {
  const { offset, file, snapshot, expressions } = cursor;
  const node = expressions.at(-1);
  const subject = staticSubject(cursor);
  const isWrittenOut =
    !subject && (node?.kind === "literal" || node?.kind === "number") && expressions.at(-2)?.kind !== "template";
  const span = subject?.span ?? (node?.kind === "literal" ? expressions.at(-2) : node);
  if (!span || isWrittenOut) return undefined;
  // Just after a name, the cursor would count as on the step that follows.
  const asked = subject ? Math.min(offset, subject.span.end - 1) : offset;
  const values = isEvaluated(cursor) ? valuesAt(await probeOf(snapshot), cursor, file.name, asked) : [];
  const signature =
    node?.kind === "call" && touches(node.nameRange, offset) ? signatureOf(cursor, node.name) : undefined;
  const parts = [
    ...(signature ? [...code(signature.label), ...prose(signature.documentation)] : []),
    ...(subject && (subject.member || values.length > 0) ? declared(subject.name, subject.member, values) : []),
    ...evaluated(values),
  ];
  return { start: span.start, end: span.end, parts };
}

/** What the thing at the cursor is, and its value in each instance. */
export async function hoverAt(cursor: Cursor): Promise<Hover | undefined> {
  const { header, offset } = cursor;
  const word = header && [header.typeRange, ...header.labelRanges].find((range) => touches(range, offset));
  const hover = word
    ? { start: word.start, end: word.end, parts: await ofHeader(cursor, header) }
    : await ofArgument(cursor);
  return hover?.parts.length ? hover : undefined;
}
