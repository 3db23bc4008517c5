import { type Diagnostic, didYouMean, placeOf, type SourceFile } from "@terrace/diagnostics";
import { FunctionError } from "@terrace/functions";
import { isIdentifier, parseTemplate, type ReferenceExpression } from "@terrace/parser";
import { Value } from "@terrace/values";
import { diagnosticsOf } from "./problems.ts";
import { findReferences } from "./references.ts";
import { type Prepare, type Prepared, Run } from "./run.ts";
import type { Scope } from "./scope.ts";

type Renderer = NonNullable<Run["renderer"]>;

interface Template {
  readonly text: string;
  readonly references: readonly ReferenceExpression[];
  readonly evaluate: Prepared;
}

const MOST_REMEMBERED = 200;
const templatesByName = new Map<string, Template>();

/** Why a function cannot be called from a template, if it cannot. This also rules out endless recursion. */
export function refusalInTemplate(renderer: Renderer, name: string): string | undefined {
  if (name === "templatefile" || name === "templatestring") return `A template cannot render another with ${name}.`;
  return renderer === "templatestring" && name.startsWith("file")
    ? `A template from a string cannot read files with ${name}.`
    : undefined;
}

const describe = (problems: readonly Diagnostic[]): string =>
  problems.map(({ summary, detail, range }) => `${range ? `${placeOf(range)}: ` : ""}${summary}. ${detail}`).join("\n");

function load({ name, text }: SourceFile, renderer: Renderer, prepare: Prepare): Template {
  const remembered = templatesByName.get(name);
  if (remembered?.text === text) return remembered;
  const { expression, diagnostics } = parseTemplate(text, name);
  if (diagnostics.length > 0)
    throw new FunctionError(describe(diagnostics), renderer === "templatestring" ? 0 : undefined);
  const template = { text, references: findReferences(expression), evaluate: prepare(expression) };
  if (templatesByName.size >= MOST_REMEMBERED) templatesByName.clear();
  templatesByName.set(name, template);
  return template;
}

/** Renders a template that sees only `variables`, and the functions of `outer`. Throws `FunctionError`. */
export function renderTemplate(
  outer: Scope,
  renderer: Renderer,
  source: SourceFile,
  variables: ReadonlyMap<string, Value>,
  prepare: Prepare,
): Value {
  const template = load(source, renderer, prepare);
  for (const name of variables.keys()) {
    if (!isIdentifier(name))
      throw new FunctionError(`${JSON.stringify(name)} cannot be the name of a template's variable`, 1);
  }
  const missing = template.references.find(({ name }) => !variables.has(name));
  if (missing) {
    const advice = didYouMean(missing.name, variables.keys());
    throw new FunctionError(`it has no "${missing.name}", which is used at ${placeOf(missing)}.${advice}`, 1);
  }
  const scope: Scope = {
    resolve: ({ name }) => ({ value: variables.get(name) ?? Value.unknown(), used: 0 }),
    findFunction: (name) => outer.findFunction?.(name),
    context: outer.context,
  };
  const run = new Run(prepare, scope, renderer);
  const result = template.evaluate(run);
  if (run.problems.length > 0) throw new FunctionError(describe(diagnosticsOf(run)));
  if (result.kind === "null") throw new FunctionError("the template gives null");
  return result;
}
