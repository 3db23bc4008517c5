// The parser keeps a reference's steps in one list. This tree nests them: constant steps join, and each computed index or
// splat takes all that came before it as a child.
import type { Expression, ReferenceExpression, Step } from "@terrace/parser";
import { Numbers } from "@terrace/values";
import { type Built, firstCharacter, type Nodes, type Span } from "./nodes.ts";
import { isStatic } from "./source.ts";
import { exactNumber, normalized } from "./values.ts";

export type Build = (node: Expression) => Built;

function segmentOf(step: Step): string | undefined {
  if (step.kind !== "index") return step.kind === "attribute" ? step.name : undefined;
  const { key } = step;
  if (key.kind === "number") return Numbers.formatAs(exactNumber(key), "g", 10);
  return key.kind === "literal" && typeof key.value === "string" ? `"${normalized(key.value)}"` : undefined;
}

function traversalOf(nodes: Nodes, steps: readonly Step[]): object {
  const traversal = steps.map((step) => {
    const [type, segment] = [step.kind === "index" ? "indexTraversal" : "nameTraversal", segmentOf(step)];
    return { type, ...(segment !== undefined && { segment }), range: nodes.rangeOf(step) };
  });
  const fullAccessor = traversal.reduce(
    (spelt, { type, segment = "" }) =>
      spelt + (spelt === "" ? segment : type === "nameTraversal" ? `.${segment}` : `[${segment}]`),
    "",
  );
  return { fullAccessor, traversal };
}

/** The steps from `from` on, for as long as they pass the test. */
function runOf(steps: readonly Step[], from: number, passes: (step: Step) => boolean): Step[] {
  let end = from;
  while (end < steps.length && passes(steps[end] as Step)) end++;
  return steps.slice(from, end);
}

export function buildReference(nodes: Nodes, { file, start, name, steps }: ReferenceExpression, build: Build): Built {
  const root: Step = { kind: "attribute", file, start, end: start + name.length, name };
  const joined = runOf(steps, 0, isStatic);
  const whole = { start, end: (joined.at(-1) ?? root).end };
  const scope = nodes.make("scopeTraversal", whole, whole, [], traversalOf(nodes, [root, ...joined]));
  return buildSteps(nodes, scope, steps.slice(joined.length), build);
}

export function buildSteps(nodes: Nodes, first: Built, steps: readonly Step[], build: Build): Built {
  const relative = (source: Built, joined: readonly Step[], start = source.start): Built => {
    const whole: Span = { start, end: (joined.at(-1) as Step).end };
    const fields = { ...traversalOf(nodes, joined), sourceExpression: nodes.textOf(source) };
    return nodes.make("relativeTraversal", whole, whole, [source], fields);
  };
  let source = first;
  for (let at = 0; at < steps.length; ) {
    const step = steps[at] as Step;
    if (isStatic(step)) {
      const joined = runOf(steps, at, isStatic);
      source = relative(source, joined);
      at += joined.length;
    } else if (step.kind === "index") {
      const key = build(step.key);
      const fields = { collectionExpression: nodes.textOf(source), keyExpression: nodes.textOf(key) };
      source = nodes.make("index", { start: source.start, end: step.end }, firstCharacter(step), [source, key], fields);
      at++;
    } else {
      const isDotted = ({ start }: Step): boolean => nodes.text[start] === ".";
      const inner = isDotted(step) ? runOf(steps, at + 1, isDotted) : steps.slice(at + 1);
      const marker = nodes.make("", step, step, []);
      const each =
        isDotted(step) && inner[0] ? relative(marker, inner, inner[0].start) : buildSteps(nodes, marker, inner, build);
      source = nodes.make("splat", { start: source.start, end: each.end }, step, [source, each], {
        sourceExpression: nodes.textOf(source),
        eachExpression: nodes.textOf(each),
        anonSymbolExpression: nodes.textOf(step),
        markerRange: nodes.rangeOf(step),
      });
      at += inner.length + 1;
    }
  }
  return source;
}
