import { limits } from "@terrace/diagnostics";
import type { Expression, TemplateExpression, TemplateForExpression } from "@terrace/parser";
import { limitError, mark, stablePrefix, Type, Value } from "@terrace/values";
import { aTypeOf, coerce } from "./coercion.ts";
import { iterate, prepareCollection } from "./loops.ts";
import type { Prepare, Prepared, Run } from "./run.ts";

/** How much of an unknown string's start is remembered. It is sent to providers with every such value. */
const LONGEST_PREFIX = 128;

/** Joins the parts of a template. The text stops growing at the first part that is unknown. */
class Text {
  text = "";
  known = true;
  marks = 0;

  add(run: Run, part: Value, node: Expression): void {
    this.marks |= part.marks;
    const string = part.kind === "unknown" ? part : coerce(part, Type.string);
    if (string?.kind === "string") {
      if (this.known) this.text += string.value;
      if (this.text.length > limits.stringLength) throw limitError("stringLength");
      return;
    }
    this.known = false;
    if (part.kind === "unknown") return;
    const detail = () =>
      string
        ? "This is null, which cannot be put in a string."
        : `This is ${aTypeOf(part)}, which cannot be put in a string. Use join or jsonencode to make text of it.`;
    run.fail("Invalid template interpolation value", detail, node, node);
  }
}

export function prepareTemplate(node: TemplateExpression, prepare: Prepare): Prepared {
  const parts = node.parts.map((part) => ({ node: part, evaluate: prepare(part) }));
  return (run) => {
    const joined = new Text();
    for (const part of parts) joined.add(run, part.evaluate(run), part.node);
    if (joined.known) return mark(Value.string(joined.text), joined.marks);
    const prefix = stablePrefix(joined.text.slice(0, LONGEST_PREFIX)) || undefined;
    return mark(Value.unknown(Type.string, { notNull: true, prefix }), joined.marks);
  };
}

export function prepareTemplateFor(node: TemplateForExpression, prepare: Prepare): Prepared {
  const evaluateCollection = prepareCollection(node, prepare);
  const body = prepare(node.body);
  return (run) => {
    const collection = evaluateCollection(run);
    const joined = new Text();
    iterate(run, node, collection, () => joined.add(run, body(run), node.body));
    const known = joined.known && collection.kind !== "unknown";
    return mark(known ? Value.string(joined.text) : Value.unknown(Type.string), joined.marks | collection.marks);
  };
}
