import { type Diagnostic, error } from "@terrace/diagnostics";
import { analyseBody } from "@terrace/evaluator";
import { type Attribute, type Block, type Body, type BodyShape, splitBody } from "@terrace/parser";
import type { Connection, Provisioner } from "../model.ts";
import { collect } from "../report.ts";
import { onlyBlock, refuseReserved, withEscaped } from "./declaration.ts";
import { isInstanceKey } from "./lifecycle.ts";
import { keywordOf } from "./static-values.ts";

export const SHAPE: BodyShape = {
  attributes: ["when", "on_failure"],
  blocks: { connection: [], lifecycle: [], _: [] },
};

/** Reads the `provisioner` and `connection` blocks among those of a resource or a `removed` block. */
export function readProvisioning(
  blocks: readonly Block[],
  problems: Diagnostic[],
): { provisioners: Provisioner[]; connection: Connection | undefined } {
  return {
    provisioners: blocks.filter(({ type }) => type === "provisioner").map((block) => readProvisioner(block, problems)),
    connection: readConnection(blocks, problems),
  };
}

function readConnection(blocks: readonly Block[], problems: Diagnostic[]): Connection | undefined {
  const block = onlyBlock(blocks, "connection", problems);
  return block && { body: block.body, range: block.header };
}

/** One of two words, of which the first is the default. */
function choice<Word extends string>(
  attribute: Attribute | undefined,
  words: readonly [Word, Word],
  problems: Diagnostic[],
): Word {
  if (!attribute) return words[0];
  const written = keywordOf(attribute.expression, problems);
  const word = words.find((candidate) => candidate === written);
  if (!word)
    problems.push(
      error(`Invalid "${attribute.name}" keyword`, `This must be ${words.join(" or ")}.`, attribute.expression),
    );
  return word ?? words[0];
}

function readProvisioner(block: Block, problems: Diagnostic[]): Provisioner {
  const { attributes, blocks, rest } = collect(splitBody(block.body, SHAPE), problems);
  refuseReserved(blocks, ["lifecycle"], "provisioner", problems);
  const body = withEscaped(rest, blocks, problems);
  const when = choice(attributes.get("when"), ["create", "destroy"], problems);
  const connection = readConnection(blocks, problems);
  if (when === "destroy") checkDestroyReferences(body, problems);
  if (when === "destroy" && connection) checkDestroyReferences(connection.body, problems);
  return {
    type: block.labels[0] ?? "",
    range: block.header,
    body,
    connection,
    when,
    onFailure: choice(attributes.get("on_failure"), ["fail", "continue"], problems),
  };
}

/** Checks a body that is evaluated when its object is destroyed. */
export function checkDestroyReferences(body: Body, problems: Diagnostic[]): void {
  const detail =
    "A destroy-time provisioner and its connection can use only self, count.index, each.key, path and terraform: all else may be gone by then.";
  for (const reference of analyseBody(body, undefined).expressions.flatMap(({ references }) => references)) {
    if (["self", "path", "terraform", "tofu"].includes(reference.name) || isInstanceKey(reference)) continue;
    problems.push(error("Invalid reference from destroy provisioner", detail, reference));
  }
}
