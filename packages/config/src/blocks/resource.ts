import type { ResourceMode } from "@terrace/addrs";
import { type Diagnostic, error } from "@terrace/diagnostics";
import { type BodyShape, splitBody } from "@terrace/parser";
import type { ResourceBlock, Settings } from "../model.ts";
import { collect } from "../report.ts";
import { readActionTrigger } from "./action-trigger.ts";
import { readResourceConditions } from "./conditions.ts";
import { type Declaration, mergedBody, nameFrom, refuseReserved, withEscaped } from "./declaration.ts";
import { isActionTrigger, readIgnoreChanges, readLifecycle, readTriggers } from "./lifecycle.ts";
import { impliedLocalName, readDependsOn, readProviderRef, readRepetition } from "./meta-arguments.ts";
import { checkDestroyReferences, readProvisioning } from "./provisioner.ts";
import { providerAddressOf } from "./required-providers.ts";
import { constantBool } from "./static-values.ts";

export const UNMANAGED: BodyShape = {
  attributes: ["count", "for_each", "provider", "depends_on"],
  blocks: { lifecycle: [], locals: [], _: [] },
};
export const MANAGED: BodyShape = {
  ...UNMANAGED,
  blocks: { ...UNMANAGED.blocks, connection: [], provisioner: ["type"] },
};
export const LIFECYCLE: BodyShape = {
  attributes: ["create_before_destroy", "prevent_destroy", "ignore_changes", "replace_triggered_by", "enabled"],
  blocks: { precondition: [], postcondition: [], action_trigger: [] },
};

export const modeOf = (blockType: string): ResourceMode =>
  blockType === "data" || blockType === "ephemeral" ? blockType : "managed";

export function readResource(declaration: Declaration, settings: Settings, problems: Diagnostic[]): ResourceBlock {
  const { block } = declaration;
  const mode = modeOf(block.type);
  const noun = mode === "data" ? "data source" : "resource";
  const type = nameFrom(block, 0, `Invalid ${noun} type name`, problems);
  const name = nameFrom(block, 1, `Invalid ${noun} name`, problems);
  const typeRange = block.labelRanges[0] ?? block.header;
  const { attributes, blocks, rest } = collect(
    splitBody(mergedBody(declaration, problems), mode === "managed" ? MANAGED : UNMANAGED),
    problems,
  );
  refuseReserved(blocks, ["locals"], block.type, problems);

  const lifecycle = readLifecycle(declaration, LIFECYCLE, problems);
  for (const { name: argument, nameRange } of lifecycle.attributes.values()) {
    if (mode === "managed" || argument === "enabled") continue;
    problems.push(
      error(`Invalid ${mode} resource lifecycle argument`, `"${argument}" applies only to resource blocks.`, nameRange),
    );
  }
  const triggers = lifecycle.blocks.filter(isActionTrigger);
  for (const { header } of mode === "managed" ? [] : triggers) {
    const detail = "Only a resource block can trigger actions.";
    problems.push(error(`Invalid ${mode} resource lifecycle nested block`, detail, header));
  }

  const { provisioners, connection } = readProvisioning(blocks, problems);
  if (connection && provisioners.some(({ when }) => when === "destroy"))
    checkDestroyReferences(connection.body, problems);

  const written = attributes.get("provider")?.expression;
  const provider = (written && readProviderRef(written, true, problems)) ?? {
    name: impliedLocalName(type),
    range: typeRange,
  };
  return {
    mode,
    type,
    name,
    range: block.header,
    typeRange,
    body: withEscaped(rest, blocks, problems),
    repetition: readRepetition(attributes, lifecycle.attributes.get("enabled"), problems),
    provider,
    providerAddress: providerAddressOf(settings, provider.name),
    dependsOn: readDependsOn(attributes, problems),
    preconditions: readResourceConditions({ mode, type, name }, lifecycle.blocks, "precondition", problems),
    postconditions: readResourceConditions({ mode, type, name }, lifecycle.blocks, "postcondition", problems),
    createBeforeDestroy: constantBool(lifecycle.attributes.get("create_before_destroy"), problems) ?? false,
    preventDestroy: lifecycle.attributes.get("prevent_destroy")?.expression,
    ignoreChanges: readIgnoreChanges(lifecycle.attributes.get("ignore_changes"), problems),
    replaceTriggeredBy: readTriggers(lifecycle.attributes.get("replace_triggered_by"), problems),
    actionTriggers: triggers.length > 0 ? triggers.map((trigger) => readActionTrigger(trigger, problems)) : undefined,
    provisioners,
    connection,
  };
}
