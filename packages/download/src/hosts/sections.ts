// In the dialect of the CLI configuration `a "b" { … }`, `a { b { … } }` and `a = { b = { … } }` all mean the same.
import { type Diagnostic, error, type Range } from "@terrace/diagnostics";
import { evaluateExpression } from "@terrace/evaluator";
import type { Block, Body } from "@terrace/parser";
import { isWhollyKnown, toPlain, type Value } from "@terrace/values";

type Fields = Readonly<Record<string, unknown>>;

/** One labelled part of the CLI configuration, such as a host's `credentials`, as plain data. */
export interface Section {
  readonly label: string;
  readonly fields: Fields;
  readonly range: Range;
}

export const isFields = (data: unknown): data is Fields => typeof data === "object" && !!data && !Array.isArray(data);

const dataOf = (value: Value): unknown => (isWhollyKnown(value) ? toPlain(value) : null);

const blockData = ({ labels, body }: Block): unknown =>
  labels.reduceRight<unknown>(
    (inner, label) => ({ [label]: inner }),
    Object.fromEntries(itemsOf(body).map(({ name, data }) => [name, data])),
  );

/** The arguments and blocks at the top of a body, as plain data. */
export function itemsOf(body: Body): { name: string; data: unknown; range: Range }[] {
  if (body.kind !== "native") {
    // The language's own JSON syntax would take a token with "${" for a template.
    const data: unknown = JSON.parse(body.file.text.trim());
    const range = { file: body.file, start: 0, end: 0 };
    return Object.entries(isFields(data) ? data : {}).map(([name, data]) => ({ name, data, range }));
  }
  return [
    ...body.attributes.map((one) => ({
      name: one.name,
      data: dataOf(evaluateExpression(one.expression).value),
      range: one,
    })),
    ...body.blocks.map((block) => ({ name: block.type, data: blockData(block), range: block.header })),
  ];
}

/** The sections of one type in a file, however they are written. One of the wrong shape adds to `problems`. */
export function sectionsOf(body: Body, type: string, problems: Diagnostic[]): Section[] {
  return itemsOf(body).flatMap(({ name, data, range }) => {
    function objects(given: unknown): Fields[] {
      const all = [given].flat();
      if (!all.every(isFields)) problems.push(error(`"${type}" must have a name and settings in braces`, "", range));
      return all.filter(isFields);
    }
    const labelled = name === type ? objects(data).flatMap((one) => Object.entries(one)) : [];
    return labelled.flatMap(([label, inner]) => objects(inner).map((fields) => ({ label, fields, range })));
  });
}
