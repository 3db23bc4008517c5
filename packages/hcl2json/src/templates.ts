// The parser gives plain text as one literal, and keeps no range for a directive's braces. This tree has both.
import type { Expression, LiteralExpression, Loop, TemplateExpression } from "@terrace/parser";
import type { Built, Nodes, Span } from "./nodes.ts";
import type { Build } from "./traversals.ts";

function templateFrom(nodes: Nodes, whole: Span, parts: readonly Built[], emptyAt: number): Built {
  const nothing = { start: emptyAt, end: emptyAt };
  const first = parts[0] ?? buildText(nodes, nothing);
  return nodes.make("template", whole, first.head, [first, ...parts.slice(1)]);
}

const buildText = (nodes: Nodes, span: Span): Built => nodes.make("literalValue", span, span, [], { type: "string" });

/** Where what is between the quotes, or the first and last lines, begins and ends. */
function contentOf(text: string, { start, end }: Span): Span {
  if (text[start] === '"') return { start: start + 1, end: end - 1 };
  return { start: text.indexOf("\n", start) + 1, end: text.lastIndexOf("\n", end - 1) + 1 };
}

const marginOf = (text: string): number => /^[^\S\n]*/.exec(text)?.[0].length ?? 0;

/** The text that opens a string. After `<<-`, it begins past the margin that was taken from it. */
function openingText(nodes: Nodes, whole: Span, text: Span, value: string): Built {
  const written = nodes.textOf(text);
  const isTrimmedAway = /^[^\S\n]*\n?$/.test(written) && nodes.text.startsWith("{~", text.end + 1);
  const removed = nodes.text.startsWith("<<-", whole.start) && !isTrimmedAway ? marginOf(written) - marginOf(value) : 0;
  return buildText(nodes, { start: text.start + removed, end: text.end });
}

export function buildString(nodes: Nodes, node: LiteralExpression): Built {
  const content = contentOf(nodes.text, node);
  const parts = content.start < content.end ? [openingText(nodes, node, content, String(node.value))] : [];
  return templateFrom(nodes, node, parts, node.end);
}

export function buildTemplate(nodes: Nodes, node: TemplateExpression, build: Build): Built {
  const { start } = contentOf(nodes.text, node);
  const buildPart = (part: Expression): Built => {
    // Text begins the content or follows a brace. An interpolated string does neither.
    if (part.kind === "literal" && (part.start === start || nodes.text[part.start - 1] === "}"))
      return part.start === start ? openingText(nodes, node, part, String(part.value)) : buildText(nodes, part);
    if (part.kind === "conditional" && nodes.text[part.start] === "%")
      return buildConditional(
        nodes,
        part,
        build(part.condition),
        buildBranch(part.whenTrue),
        buildBranch(part.whenFalse),
      );
    if (part.kind !== "templateFor") return build(part);
    const [open, close] = [
      { start: part.start, end: part.body.start },
      { start: part.body.end, end: part.end },
    ];
    const loop = buildLoop(nodes, part, {
      open,
      close,
      collection: build(part.collection),
      value: buildBranch(part.body),
    });
    return nodes.make("templateJoin", part, open, [loop]);
  };
  const buildBranch = (branch: Expression): Built => {
    const parts = (branch as TemplateExpression).parts.map(buildPart);
    const whole = { start: parts[0]?.start ?? branch.start, end: parts.at(-1)?.end ?? branch.start };
    return templateFrom(nodes, whole, parts, branch.start);
  };
  return templateFrom(nodes, node, node.parts.map(buildPart), node.end);
}

export const buildConditional = (
  nodes: Nodes,
  whole: Span,
  condition: Built,
  whenTrue: Built,
  whenFalse: Built,
): Built =>
  nodes.make("conditional", whole, condition.head, [condition, whenTrue, whenFalse], {
    conditionExpression: nodes.textOf(condition),
    trueExpression: nodes.textOf(whenTrue),
    falseExpression: nodes.textOf(whenFalse),
  });

interface LoopParts {
  readonly open: Span;
  readonly close: Span;
  readonly collection: Built;
  readonly key?: Built | undefined;
  readonly value: Built;
  readonly condition?: Built | undefined;
}

export function buildLoop(nodes: Nodes, loop: Span & Loop & { groups?: boolean }, parts: LoopParts): Built {
  const { open, close, collection, key, value, condition } = parts;
  const children = [collection, key, value, condition].filter((part) => part !== undefined);
  return nodes.make("for", loop, open, children, {
    keyVar: loop.keyName ?? "",
    valVar: loop.valueName,
    collectionExpression: nodes.textOf(collection),
    keyExpression: key && nodes.textOf(key),
    valueExpression: nodes.textOf(value),
    conditionalExpression: condition && nodes.textOf(condition),
    groupedValue: loop.groups ?? false,
    openRange: nodes.rangeOf(open),
    openRangeValue: nodes.textOf(open),
    closeRange: nodes.rangeOf(close),
    closeRangeValue: nodes.textOf(close),
  });
}
