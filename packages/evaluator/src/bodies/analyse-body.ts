import { type Diagnostic, type Range, span } from "@terrace/diagnostics";
import type { Body, Expression, ReferenceExpression } from "@terrace/parser";
import type { BlockSchema } from "@terrace/schema";
import type { Path } from "@terrace/values";
import { findReferences } from "../references.ts";
import { layoutOf } from "./layout.ts";

/** An expression somewhere in a body. */
export interface BodyExpression {
  readonly expression: Expression;
  /** The types of the blocks around it, then its argument's name. A dynamic block's own end in `for_each` or `labels`. */
  readonly path: readonly string[];
  /** Without those to the iterators of dynamic blocks. */
  readonly references: ReferenceExpression[];
}

/** All that can be said of a body without evaluating it. */
export interface BodyContents {
  readonly expressions: BodyExpression[];
  readonly diagnostics: Diagnostic[];
}

/** Lists a body's expressions and its errors of structure, also inside dynamic blocks. */
export function analyseBody(body: Body, schema: BlockSchema | undefined): BodyContents {
  const contents: BodyContents = { expressions: [], diagnostics: [] };
  addContents(body, schema, [], [], contents);
  return contents;
}

function addContents(
  body: Body,
  schema: BlockSchema | undefined,
  path: readonly string[],
  iterators: readonly string[],
  contents: BodyContents,
): void {
  const add = (expression: Expression, steps: string[], bound: readonly string[]) => {
    const references = findReferences(expression).filter(({ name }) => !bound.includes(name));
    contents.expressions.push({ expression, path: [...path, ...steps], references });
  };
  const { attributes, groups, diagnostics } = layoutOf(body, schema);
  for (const diagnostic of diagnostics) contents.diagnostics.push(diagnostic);
  for (const [name, { expression }] of attributes) add(expression, [name], iterators);
  for (const [type, { nested, sources }] of groups) {
    for (const { body: inner, generator } of sources) {
      const bound = generator ? [...iterators, generator.iterator] : iterators;
      if (generator) add(generator.forEach, [type, "for_each"], iterators);
      if (generator?.label) add(generator.label, [type, "labels"], bound);
      addContents(inner, nested?.block, [...path, type], bound, contents);
    }
  }
}

/** The expression or nested block nearest to a path in the body's value. Generated blocks have no place of their own. */
export function rangeInBody(body: Body, schema: BlockSchema, path: Path): Range | undefined {
  const [name, key] = path;
  if (typeof name !== "string") return undefined;
  const { attributes, groups } = layoutOf(body, schema);
  const attribute = attributes.get(name);
  if (attribute) return span(partAt(attribute.expression, path.slice(1)));
  const { nested, sources = [] } = groups.get(name) ?? {};
  if (!nested || sources.some(({ generator }) => generator)) return undefined;
  const isSingle = nested.nesting === "single" || nested.nesting === "group";
  const source =
    isSingle || key === undefined ? sources[0] : sources.find(({ block }, index) => (block.labels[0] ?? index) === key);
  return source && (rangeInBody(source.body, nested.block, path.slice(isSingle ? 1 : 2)) ?? source.block.header);
}

function partAt(expression: Expression, path: Path): Expression {
  let node = expression;
  for (const step of path) {
    const items = node.kind === "object" ? node.items : [];
    const written = items.findLast(
      ({ key }) => (key.kind === "literal" || key.kind === "jsonString") && key.value === step,
    );
    const part = node.kind === "tuple" && typeof step === "number" ? node.items[step] : written?.value;
    if (!part) break;
    node = part;
  }
  return node;
}
