import { type Diagnostic, error } from "@terrace/diagnostics";
import {
  type Block,
  type Body,
  type BodyShape,
  type Expression,
  expressionInString,
  missingItemRange,
  readBody,
} from "@terrace/parser";

/** What repeats the content of a `dynamic` block. */
export interface Generator {
  /** The type of the blocks that it generates. */
  readonly type: string;
  readonly forEach: Expression;
  readonly iterator: string;
  readonly label: Expression | undefined;
}

const SHAPE: BodyShape = { required: ["for_each"], attributes: ["iterator", "labels"], blocks: { content: [] } };

function readIterator(given: Expression, diagnostics: Diagnostic[]): string | undefined {
  const node = given.kind === "jsonString" ? expressionInString(given).expression : given;
  if (node.kind === "reference" && node.steps.length === 0) return node.name;
  diagnostics.push(error("Invalid dynamic iterator name", "An iterator is one name, without quotes.", given));
  return undefined;
}

/** Reads a `dynamic` block. `labelCount` is how many labels its blocks take, if that is known. */
export function readDynamicBlock(
  block: Block,
  labelCount: number | undefined,
  diagnostics: Diagnostic[],
): { body: Body; generator: Generator } | undefined {
  const { attributes, blocks, diagnostics: problems } = readBody(block.body, SHAPE);
  const [content, extra] = blocks;
  if (!content)
    problems.push(
      error("Missing dynamic content block", "A dynamic block needs a content block.", missingItemRange(block.body)),
    );
  if (extra)
    problems.push(
      error("Extraneous dynamic content block", "A dynamic block has only one content block.", extra.header),
    );
  const named = attributes.get("iterator");
  const iterator = named ? readIterator(named.expression, problems) : block.labels[0];
  const labelled = attributes.get("labels");
  const labels = labelled?.expression.kind === "tuple" ? labelled.expression.items : [];
  if (labelCount === 0 && labelled)
    problems.push(error("Unsupported argument", "Blocks of this type have no labels.", labelled.nameRange));
  else if (labelCount !== undefined && labels.length !== labelCount) {
    problems.push(
      error(
        "Invalid dynamic block labels",
        "Blocks of this type have one label: set labels = [KEY].",
        labelled ?? block.header,
      ),
    );
  }
  diagnostics.push(...problems);
  const forEach = attributes.get("for_each")?.expression;
  if (problems.length > 0 || !content || !forEach || iterator === undefined) return undefined;
  return { body: content.body, generator: { type: block.labels[0] ?? "", forEach, iterator, label: labels[0] } };
}
