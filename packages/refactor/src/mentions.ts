// Finds every place where a file names a symbol. It reads syntax alone, so it needs no schema, and works on a broken file.
import { isConfigurationFile } from "@terrace/config";
import { FILE, isOverrideFile, parseOnce, unquoted } from "@terrace/config/internal";
import { type Range, type SourceFile, span, textOf } from "@terrace/diagnostics";
import { findReferences } from "@terrace/evaluator";
import {
  type Attribute,
  type Block,
  type Body,
  type BodyShape,
  childrenOf,
  type Expression,
  type ParsedFile,
  type ReferenceExpression,
  readAnyBody,
} from "@terrace/parser";
import { isVariablesFile } from "./files.ts";
import { nameIn, nameOf, symbolOfBlock, symbolOfReference } from "./symbols.ts";

/** One place where a symbol is named. */
export interface Mention {
  /** Its address in the module, such as `var.region`, `output.ip` or `data.aws_ami.base`. */
  readonly symbol: string;
  /**
   * An "override" is a declaration in an override file, and a "value" an argument in a file of variables. "moved", "removed"
   * and "import" are the addresses in such blocks.
   */
  readonly role: "declaration" | "override" | "reference" | "value" | "moved" | "removed" | "import";
  /** A block's header, an argument's name, or a reference as far as it names the symbol. */
  readonly range: Range;
  /** Only the name, without quotes: what a rename replaces. */
  readonly nameRange: Range;
  /** The whole reference, with any steps after the symbol. */
  readonly reference?: ReferenceExpression | undefined;
  /** The blocks around the place, outermost first. A block's header is inside it. */
  readonly blocks: readonly Block[];
}

type JsonBlocks = NonNullable<BodyShape["blocks"]>;

const CONDITIONS = { precondition: [], postcondition: [] };
const CONFIGURED = { dynamic: ["type"], _: [] };
const RESOURCE = { ...CONFIGURED, lifecycle: [], provisioner: ["type"], connection: [] };

/** The blocks that JSON may hold, by the type of the block around them. */
const JSON_BLOCKS = new Map<string, JsonBlocks>(
  Object.entries<JsonBlocks>({
    resource: RESOURCE,
    data: RESOURCE,
    ephemeral: RESOURCE,
    lifecycle: { ...CONDITIONS, action_trigger: [] },
    dynamic: { content: [] },
    variable: { validation: [] },
    output: CONDITIONS,
    check: { data: ["type", "name"], assert: [] },
    terraform: { required_providers: [], backend: ["type"] },
    locals: {},
    module: { _: [] },
  }),
);

// Each of these matches the types of the blocks around an argument, and its name, joined by spaces.
const REPEATED = "(resource|data|ephemeral|check data|action|list)";
/** What looks like a reference there is a type, a provider or the resource's own attribute. In JSON, it may be plain text. */
const NOT_EVALUATED = new RegExp(
  `^(variable (type|default|description)|output (type|description)|terraform required_providers .*|${REPEATED} lifecycle ignore_changes)$`,
);
const PROVIDERS = new RegExp(`^((${REPEATED}|import) provider|module providers)$`);
/** A reference there may be in quotes. */
const STATIC_LISTS = new RegExp(
  `^((${REPEATED}|module|output) depends_on|resource lifecycle (replace_triggered_by|action_trigger actions))$`,
);
const ADDRESSES = /^(moved (from|to)|removed from|import to)$/;

const known = new WeakMap<ParsedFile, readonly Mention[]>();

/** In the order written. A file that is neither configuration nor variables has none. */
export function mentionsOf(file: SourceFile): readonly Mention[] {
  if (!isConfigurationFile(file.name) && !isVariablesFile(file.name)) return [];
  const parsed = parseOnce(file);
  const found = known.get(parsed) ?? new Finder(parsed).found.sort((a, b) => a.nameRange.start - b.nameRange.start);
  known.set(parsed, found);
  return found;
}

/** Native syntax is read as it is, to keep what was salvaged of a broken value. */
function itemsOf(body: Body, jsonBlocks: JsonBlocks): { attributes: readonly Attribute[]; blocks: readonly Block[] } {
  if (body.kind === "native") return body;
  const { attributes, blocks } = readAnyBody(body, jsonBlocks);
  return { attributes: [...attributes.values()], blocks };
}

/** A provider's nested block looks like any object in JSON, which matters only if it may bind an iterator. */
function contentOf({ type, body }: Block): ReturnType<typeof itemsOf> {
  const shape = JSON_BLOCKS.get(type) ?? CONFIGURED;
  const items = itemsOf(body, shape);
  if (body.kind === "native" || !("dynamic" in shape)) return items;
  const nested = items.attributes.filter(({ expression }) => holdsDynamicBlock(expression));
  return nested.length === 0
    ? items
    : itemsOf(body, { ...shape, ...Object.fromEntries(nested.map(({ name }) => [name, []])) });
}

const holdsDynamicBlock = (node: Expression): boolean => /"dynamic"\s*:\s*[[{].*"for_each"/s.test(textOf(node));

class Finder {
  readonly found: Mention[] = [];
  readonly #declares: "declaration" | "override";

  constructor({ file, body }: ParsedFile) {
    this.#declares = isOverrideFile(file.name) ? "override" : "declaration";
    if (isVariablesFile(file.name)) {
      for (const { name, nameRange } of itemsOf(body, {}).attributes) this.#add(`var.${name}`, "value", nameRange, []);
    } else for (const block of itemsOf(body, FILE.blocks ?? {}).blocks) this.#readBlock([block], []);
  }

  #add(symbol: string, role: Mention["role"], name: Range, blocks: readonly Block[], more?: Partial<Mention>): void {
    this.found.push({ symbol, role, range: span(name), nameRange: nameIn(name, nameOf(symbol)), blocks, ...more });
  }

  /** `iterators` are those of the dynamic blocks around it, which hide symbols that begin with the same word. */
  #readBlock(blocks: readonly Block[], iterators: readonly string[]): void {
    const block = blocks.at(-1) as Block;
    const types = blocks.map(({ type }) => type).join(" ");
    const symbol = (blocks.length === 1 || types === "check data") && symbolOfBlock(block);
    const label = block.labelRanges.at(-1);
    if (symbol && label) {
      this.#add(symbol, this.#declares, label, blocks, {
        range: block.body.kind === "json" ? span(label) : block.header,
      });
    }
    const content = contentOf(block);
    const inner = block.type === "dynamic" ? [...iterators, iteratorOf(block, content.attributes)] : iterators;
    for (const { name, nameRange, expression } of content.attributes) {
      if (types === "locals") this.#add(`local.${name}`, this.#declares, nameRange, blocks);
      const place = `${types} ${name}`;
      const hidden = name === "for_each" ? iterators : inner;
      const references = evaluatedParts(place, expression).flatMap(findReferences);
      for (const [at, reference] of references.entries()) {
        const found = !hidden.includes(reference.name) && symbolOfReference(reference);
        if (!found) continue;
        const { symbol, step } = found;
        const role = at === 0 && ADDRESSES.test(place) ? (types as Mention["role"]) : "reference";
        this.#add(symbol, role, step.kind === "index" ? step.key : step, blocks, {
          range: span(reference, step),
          reference,
        });
      }
    }
    for (const child of content.blocks) this.#readBlock([...blocks, child], inner);
  }
}

function iteratorOf({ labels }: Block, attributes: readonly Attribute[]): string {
  const named = attributes.find(({ name }) => name === "iterator");
  const node = named && unquoted(named.expression, []);
  return node?.kind === "reference" ? node.name : (labels[0] ?? "");
}

/** The parts of an argument in which a reference is one to a symbol. */
function evaluatedParts(place: string, node: Expression): readonly Expression[] {
  if (NOT_EVALUATED.test(place)) return [];
  if (ADDRESSES.test(place)) return [unquoted(node, [])];
  if (STATIC_LISTS.test(place) && node.kind === "tuple") return node.items.map((item) => unquoted(item, []));
  if (!PROVIDERS.test(place)) return [node];
  // Only the key in `aws.by_region[local.region]` is evaluated.
  const named = node.kind === "object" ? node.items.map(({ value }) => value) : [node];
  return named.flatMap((one) => childrenOf(unquoted(one, [])));
}
