import { formatTarget, type Target, targetFromExpression } from "@terrace/addrs";
import { type Diagnostic, error } from "@terrace/diagnostics";
import { type Attribute, type Block, type BodyShape, type Expression, readBody } from "@terrace/parser";
import { keywordOf, staticReference } from "../blocks/static-values.ts";
import { attempt, collect, duplicate } from "../report.ts";
import type { Override } from "./model.ts";

const KINDS: Readonly<Record<string, { values: string; of: string; noun: string }>> = {
  override_resource: { values: "values", of: "managed", noun: "a managed resource" },
  override_data: { values: "values", of: "data", noun: "a data source" },
  override_module: { values: "outputs", of: "module", noun: "a module call" },
};

export const OVERRIDE_BLOCKS = { override_resource: [], override_data: [], override_module: [] };

export const overrideShape = (type: string): BodyShape => ({
  required: ["target"],
  attributes: [KINDS[type]?.values ?? "values", "override_during"],
});

export function readTarget(expression: Expression, problems: Diagnostic[]): Target | undefined {
  const reference = staticReference(expression, problems);
  return reference && attempt(() => targetFromExpression(reference), expression, problems);
}

/** One of a few words, or undefined if the argument is absent or wrong. */
export function readChoice<Word extends string>(
  attribute: Attribute | undefined,
  words: readonly Word[],
  summary: string,
  problems: Diagnostic[],
): Word | undefined {
  if (!attribute) return undefined;
  const written = keywordOf(attribute.expression, problems);
  const word = words.find((one) => one === written);
  if (!word) problems.push(error(summary, `"${attribute.name}" must be ${words.join(" or ")}.`, attribute.expression));
  return word;
}

export function readDuringPlan(
  attributes: ReadonlyMap<string, Attribute>,
  inherited: boolean,
  problems: Diagnostic[],
): boolean {
  const word = readChoice(
    attributes.get("override_during"),
    ["plan", "apply"],
    "Invalid override_during value",
    problems,
  );
  return word ? word === "plan" : inherited;
}

/** The override blocks among these, by target. */
export function readOverrides(
  blocks: readonly Block[],
  inherited: boolean,
  problems: Diagnostic[],
): Map<string, Override> {
  const overrides = new Map<string, Override>();
  for (const { type, body, header: range } of blocks) {
    const kind = KINDS[type];
    if (!kind) continue;
    const { attributes } = collect(readBody(body, overrideShape(type)), problems);
    const duringPlan = readDuringPlan(attributes, inherited, problems);
    const written = attributes.get("target")?.expression;
    const target = written && readTarget(written, problems);
    if (!target) continue;
    const name = formatTarget(target);
    const first = overrides.get(name);
    if ((target.kind === "module" ? "module" : target.mode) !== kind.of)
      problems.push(error("Invalid override target", `The target of ${type} must be ${kind.noun}.`, written));
    else if (first) problems.push(duplicate(`Duplicate ${type} block`, `An override of ${name}`, first.range, range));
    else overrides.set(name, { target, values: attributes.get(kind.values)?.expression, duringPlan, range });
  }
  return overrides;
}
