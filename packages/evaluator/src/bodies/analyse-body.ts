import { type Diagnostic, type Range, span } from "@terrace/diagnostics";
import type { Body, Expression, ReferenceExpression } from "@terrace/parser";
import type { BlockSchema } from "@terrace/schema";
import type { Path } from "@terrace/values";
import { findReferences } from "../references.ts";
import type { Generator } from "./dynamic-block.ts";
import { layoutOf } from "./layout.ts";

/** An expression somewhere in a body. */
export interface BodyExpression {
  readonly expression: Expression;
  /** The types of the blocks around it, then its argument's name. A dynamic block's own end in `for_each` or `labels`. */
  readonly path: readonly string[];
  /** Without those to the iterators of dynamic blocks. */
  readonly references: ReferenceExpression[];
  /**
   * For an argument in a dynamic block's content, the `for_each` of the innermost such block. Its references always make
   * dependencies, but a wrong one is an error only once that block has an element.
   */
  readonly generatedBy?: Expression | undefined;
}

/** All that can be said of a body without evaluating it. */
export interface BodyContents {
  readonly expressions: BodyExpression[];
  readonly diagnostics: Diagnostic[];
}

/**
 * Lists a body's expressions, also inside dynamic blocks, and its errors of structure. An argument or block that the schema
 * lacks is left out. A dynamic block's content is compared with the schema only when it is evaluated, so its errors are not
 * among these: published modules have mistakes in content that is never generated, and Terraform accepts them.
 */
export function analyseBody(body: Body, schema: BlockSchema | undefined): BodyContents {
  const contents: BodyContents = { expressions: [], diagnostics: [] };
  addContents(body, schema, { path: [], iterators: [], generatedBy: undefined }, contents);
  return contents;
}

/** Where in the outermost body a nested one stands. */
interface Position extends Pick<BodyExpression, "path" | "generatedBy"> {
  readonly iterators: readonly string[];
}

function addContents(body: Body, schema: BlockSchema | undefined, position: Position, contents: BodyContents): void {
  const { path, iterators, generatedBy } = position;
  const add = (expression: Expression, steps: string[], bound: readonly string[], content?: Expression) => {
    const found = findReferences(expression);
    const references = bound.length > 0 ? found.filter(({ name }) => !bound.includes(name)) : found;
    contents.expressions.push({ expression, path: path.concat(steps), references, generatedBy: content });
  };
  const addGenerator = ({ type, forEach, label, iterator }: Generator) => {
    add(forEach, [type, "for_each"], iterators);
    if (label) add(label, [type, "labels"], [...iterators, iterator]);
  };
  const { attributes, groups, strays, diagnostics } = layoutOf(body, schema);
  if (!generatedBy) for (const diagnostic of diagnostics) contents.diagnostics.push(diagnostic);
  for (const [name, { expression }] of attributes) add(expression, [name], iterators, generatedBy);
  for (const [type, { nested, sources }] of groups) {
    for (const { body: inner, generator } of sources) {
      if (generator) addGenerator(generator);
      const within = {
        path: [...path, type],
        iterators: generator ? [...iterators, generator.iterator] : iterators,
        generatedBy: generator?.forEach ?? generatedBy,
      };
      addContents(inner, nested?.block, within, contents);
    }
  }
  strays.forEach(addGenerator);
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
