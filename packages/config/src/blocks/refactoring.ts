import { type Target, targetFromExpression } from "@terrace/addrs";
import { type Diagnostic, error } from "@terrace/diagnostics";
import { type Attribute, type Block, type BodyShape, readBody } from "@terrace/parser";
import type { Moved, Removed } from "../model.ts";
import { attempt, collect } from "../report.ts";
import { readLifecycle } from "./lifecycle.ts";
import { readProvisioning } from "./provisioner.ts";
import { constantBool, staticReference } from "./static-values.ts";

export const MOVED: BodyShape = { required: ["from", "to"] };
export const REMOVED: BodyShape = {
  required: ["from"],
  blocks: { lifecycle: [], connection: [], provisioner: ["type"] },
};
export const REMOVED_LIFECYCLE: BodyShape = { attributes: ["destroy"] };

function readAddress(attribute: Attribute | undefined, problems: Diagnostic[]): Target | undefined {
  const reference = attribute && staticReference(attribute.expression, problems);
  return reference && attempt(() => targetFromExpression(reference), reference, problems);
}

export function readMoved(block: Block, problems: Diagnostic[]): Moved | undefined {
  const { attributes } = collect(readBody(block.body, MOVED), problems);
  const [from, to] = [readAddress(attributes.get("from"), problems), readAddress(attributes.get("to"), problems)];
  if (!from || !to) return undefined;
  const [before, after] = [from, to].map((target) => (target.kind === "module" ? "module" : target.mode));
  if (before === after && before !== "ephemeral") return { from, to, range: block.header };
  const detail =
    before === after
      ? "An ephemeral resource is not stored, so it cannot move."
      : '"from" and "to" must both be modules, both resources or both data sources.';
  problems.push(error('Invalid "moved" addresses', detail, block.header));
  return undefined;
}

function checkRemovable(from: Target, { expression }: Attribute, problems: Diagnostic[]): void {
  const detail = "A removed block names a whole block, with all its instances. Leave out the key.";
  if (from.module.some(({ key }) => key !== undefined))
    problems.push(error("Module instance keys not allowed", detail, expression));
  if (from.kind === "module") return;
  if (from.key !== undefined) problems.push(error("Resource instance keys not allowed", detail, expression));
  if (from.mode !== "managed")
    problems.push(
      error("Data source address not allowed", "Only a resource or a module needs a removed block.", expression),
    );
}

export function readRemoved(block: Block, problems: Diagnostic[]): Removed | undefined {
  const { attributes, blocks } = collect(readBody(block.body, REMOVED), problems);
  const written = attributes.get("from");
  const from = readAddress(written, problems);
  if (from && written) checkRemovable(from, written, problems);
  const lifecycle = readLifecycle({ block, overrides: [] }, REMOVED_LIFECYCLE, problems);
  const destroy = constantBool(lifecycle.attributes.get("destroy"), problems) ?? true;
  const { provisioners, connection } = readProvisioning(blocks, problems);
  for (const { when, range } of provisioners) {
    if (when === "destroy" && from?.kind !== "module") continue;
    problems.push(
      error(
        "Invalid provisioner block",
        "A removed block can hold only provisioners with when = destroy, and only for a resource.",
        range,
      ),
    );
  }
  return from && { from, destroy, provisioners, connection, range: block.header };
}
