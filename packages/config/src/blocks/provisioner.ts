import { type Diagnostic, error } from "@terrace/diagnostics";
import { analyseBody } from "@terrace/evaluator";
import { type Attribute, type Block, type Body, type BodyShape, splitBody } from "@terrace/parser";
import type { Provisioner } from "../model.ts";
import { collect, notSupported } from "../report.ts";
import { refuseReserved, withEscaped } from "./declaration.ts";
import { isInstanceKey } from "./lifecycle.ts";
import { keywordOf } from "./static-values.ts";

const SHAPE: BodyShape = { attributes: ["when", "on_failure"], blocks: { connection: [], lifecycle: [], _: [] } };

const noConnections = ({ header }: Block): Diagnostic =>
  notSupported("connection blocks", header, "The one provisioner that it runs, local-exec, needs none.");

/** Reads the `provisioner` and `connection` blocks among those of a resource. */
export function readProvisioners(blocks: readonly Block[], problems: Diagnostic[]): Provisioner[] {
  const provisioners: Provisioner[] = [];
  for (const block of blocks) {
    if (block.type === "connection") problems.push(noConnections(block));
    if (block.type !== "provisioner") continue;
    if (block.labels[0] === "local-exec") provisioners.push(readProvisioner(block, problems));
    else
      problems.push(
        notSupported(`the ${JSON.stringify(block.labels[0])} provisioner`, block.header, "It runs only local-exec."),
      );
  }
  return provisioners;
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
  for (const inner of blocks) if (inner.type === "connection") problems.push(noConnections(inner));
  refuseReserved(blocks, ["lifecycle"], "provisioner", problems);
  const body = withEscaped(rest, blocks, problems);
  const when = choice(attributes.get("when"), ["create", "destroy"], problems);
  if (when === "destroy") checkDestroyReferences(body, problems);
  return {
    type: "local-exec",
    range: block.header,
    body,
    when,
    onFailure: choice(attributes.get("on_failure"), ["fail", "continue"], problems),
  };
}

function checkDestroyReferences(body: Body, problems: Diagnostic[]): void {
  const detail =
    "A destroy-time provisioner can use only self, count.index, each.key, path and terraform: all else may be gone by then.";
  for (const reference of analyseBody(body, undefined).expressions.flatMap(({ references }) => references)) {
    if (["self", "path", "terraform", "tofu"].includes(reference.name) || isInstanceKey(reference)) continue;
    problems.push(error("Invalid reference from destroy provisioner", detail, reference));
  }
}
