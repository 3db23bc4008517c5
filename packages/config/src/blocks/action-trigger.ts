import { type Diagnostic, didYouMean, error, span } from "@terrace/diagnostics";
import { type Attribute, type Block, type BodyShape, type Expression, readBody } from "@terrace/parser";
import type { ActionTrigger, TriggerEvent } from "../model.ts";
import { collect } from "../report.ts";
import { keywordOf, staticList, unquoted } from "./static-values.ts";

export const TRIGGER: BodyShape = { attributes: ["events", "condition", "actions"] };
const EVENTS: readonly TriggerEvent[] = ["before_create", "after_create", "before_update", "after_update"];

function readEvents(items: readonly Expression[], problems: Diagnostic[]): TriggerEvent[] {
  const events: TriggerEvent[] = [];
  for (const item of items) {
    const word = keywordOf(item, problems) ?? "";
    const event = EVENTS.find((known) => known === word);
    if (!event) {
      const detail = `An event is one of: ${EVENTS.join(", ")}.${didYouMean(word, EVENTS)}`;
      problems.push(error(`Invalid "event" value ${word}`.trim(), detail, item));
    } else if (events.includes(event))
      problems.push(error(`Duplicate "${event}" event`, "Name each event once.", item));
    else events.push(event);
  }
  return events;
}

function readActionReference(item: Expression, problems: Diagnostic[]): ActionTrigger["actions"] {
  const node = unquoted(item, problems);
  if (node.kind === "reference" && node.name === "module") {
    const detail = "A trigger can invoke only the actions of its own module.";
    problems.push(error("Invalid reference to action outside this module", detail, item));
    return [];
  }
  const [type, name, key, ...more] = node.kind === "reference" && node.name === "action" ? node.steps : [];
  if (type?.kind === "attribute" && name?.kind === "attribute" && (!key || key.kind === "index") && more.length === 0)
    return [{ block: `action.${type.name}.${name.name}`, key: key?.key, range: span(item) }];
  problems.push(
    error("Invalid action expression", "An action is named as action.TYPE.NAME or action.TYPE.NAME[KEY].", item),
  );
  return [];
}

export function readActionTrigger({ body, header }: Block, problems: Diagnostic[]): ActionTrigger {
  const { attributes } = collect(readBody(body, TRIGGER), problems);
  const itemsOf = (name: string, attribute: Attribute | undefined = attributes.get(name)): readonly Expression[] => {
    if (!attribute || (attribute.expression.kind === "tuple" && attribute.expression.items.length === 0))
      problems.push(
        error(`No ${name} specified`, `An action_trigger block needs a list of ${name}, with at least one.`, header),
      );
    return staticList(attribute, problems);
  };
  return {
    events: readEvents(itemsOf("events"), problems),
    condition: attributes.get("condition")?.expression,
    actions: itemsOf("actions").flatMap((item) => readActionReference(item, problems)),
    range: header,
  };
}
