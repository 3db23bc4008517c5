import { parseReference } from "@terrace/addrs";
import { type Diagnostic, error, span, textOf } from "@terrace/diagnostics";
import { findReferences } from "@terrace/evaluator";
import {
  type Attribute,
  type Block,
  type BodyShape,
  type Expression,
  type ReferenceExpression,
  readBody,
  type Step,
  splitBody,
  staticKey,
} from "@terrace/parser";
import type { IgnoredPath, ResourceBlock } from "../model.ts";
import { collect } from "../report.ts";
import { type Declaration, onlyBlock, refuseOverriddenConditions } from "./declaration.ts";
import { keywordOf, plainText, staticList, staticReference } from "./static-values.ts";

const HOLDER: BodyShape = { blocks: { lifecycle: [] } };

export const isActionTrigger = ({ type }: Block): boolean => type === "action_trigger";

/** An override's triggers take the place of all earlier ones. It can hold no other block. */
function withOverridingTriggers(base: Block[], overriding: readonly Block[], problems: Diagnostic[]): Block[] {
  const isCondition = (block: Block): boolean => !isActionTrigger(block);
  refuseOverriddenConditions(overriding.filter(isCondition), problems);
  const triggers = overriding.filter(isActionTrigger);
  return triggers.length > 0 ? [...base.filter(isCondition), ...triggers] : base;
}

/** What a declaration's lifecycle block holds. Unlike other nested blocks, it is overridden argument by argument. */
export function readLifecycle(
  { block, overrides }: Declaration,
  shape: BodyShape,
  problems: Diagnostic[],
): { attributes: Map<string, Attribute>; blocks: Block[] } {
  const attributes = new Map<string, Attribute>();
  let blocks: Block[] = [];
  for (const holder of [block, ...overrides]) {
    if (holder.body.kind === "native" && holder.body.blocks.length === 0) continue;
    const lifecycle = onlyBlock(splitBody(holder.body, HOLDER).blocks, "lifecycle", problems);
    if (!lifecycle) continue;
    const content = collect(readBody(lifecycle.body, shape), problems);
    if (holder === block) blocks = content.blocks;
    else blocks = withOverridingTriggers(blocks, content.blocks, problems);
    for (const [name, attribute] of content.attributes) {
      // As in Terraform, an override cannot empty a list.
      if (attribute.expression.kind !== "tuple" || attribute.expression.items.length > 0 || !attributes.has(name))
        attributes.set(name, attribute);
    }
  }
  return { attributes, blocks };
}

const ignoredStep = (step: Step): IgnoredPath["steps"][number] => ({
  kind: step.kind === "attribute" ? "attribute" : "index",
  key: staticKey(step) ?? textOf(step.kind === "index" ? step.key : step),
});

export function readIgnoreChanges(
  attribute: Attribute | undefined,
  problems: Diagnostic[],
): ResourceBlock["ignoreChanges"] {
  if (!attribute) return [];
  if (keywordOf(attribute.expression, problems) === "all") return "all";
  return staticList(attribute, problems).flatMap((item) => {
    if (plainText(item) === "*") {
      problems.push(
        error("Invalid ignore_changes wildcard", "To ignore every attribute, write ignore_changes = all.", item),
      );
      return [];
    }
    const reference = staticReference(item, problems);
    if (!reference) return [];
    return {
      steps: [{ kind: "attribute", key: reference.name } as const, ...reference.steps.map(ignoredStep)],
      range: span(item),
    };
  });
}

/** `count.index` or `each.key`. */
export function isInstanceKey({ name, steps: [first] }: ReferenceExpression): boolean {
  const attribute = first && staticKey(first);
  return (name === "count" && attribute === "index") || (name === "each" && attribute === "key");
}

function readTrigger(item: Expression, problems: Diagnostic[]): ReferenceExpression | undefined {
  const summary = "Invalid replace_triggered_by expression";
  const reference = staticReference(item, problems, true);
  if (!reference) return undefined;
  const subject = parseReference(reference);
  const stranger = findReferences(reference).find((inner) => inner !== reference && !isInstanceKey(inner));
  if ("severity" in subject) problems.push(subject);
  else if (subject.kind !== "resource")
    problems.push(error(summary, "Only a resource, or an attribute of one, can trigger a replacement.", item));
  else if (stranger) problems.push(error(summary, "A key here can only use count.index or each.key.", stranger));
  else return reference;
  return undefined;
}

export const readTriggers = (attribute: Attribute | undefined, problems: Diagnostic[]): ReferenceExpression[] =>
  staticList(attribute, problems).flatMap((item) => readTrigger(item, problems) ?? []);
