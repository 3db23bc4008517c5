// Reads the bodies of `encryption` blocks, without evaluating any argument.
import { type Diagnostic, didYouMean, error, type Range } from "@terrace/diagnostics";
import {
  type Attribute,
  type Block,
  type Body,
  type Expression,
  expressionInString,
  overlayBodies,
  readBody,
  staticKey,
} from "@terrace/parser";

/** A key provider or a method. */
export interface Part {
  /** As references name it, such as `method.aes_gcm.main`. */
  readonly address: string;
  readonly type: string;
  readonly body: Body;
  readonly range: Range;
}

/** How one kind of file is encrypted. */
export interface Target {
  /** References to methods: the one that writes, and then the fallbacks. */
  readonly methods: readonly Expression[];
  /** Encryption is enforced if any of these is true. */
  readonly enforced: readonly Expression[];
  readonly range: Range;
}

export interface Settings {
  readonly parts: ReadonlyMap<string, Part>;
  /** By `state`, `plan`, `default`, or `source NAME`. */
  readonly targets: ReadonlyMap<string, Target>;
}

export const invalid = (detail: string, range?: Range): Diagnostic =>
  error("Invalid encryption configuration", detail, range);

const SHAPE = {
  blocks: {
    key_provider: ["type", "name"],
    method: ["type", "name"],
    state: [],
    plan: [],
    remote_state_data_sources: [],
  },
};
const SOURCES = { blocks: { default: [], remote_state_data_source: ["name"] } };

class Reader {
  readonly parts = new Map<string, Part>();
  readonly targets = new Map<string, Target>();
  readonly problems: Diagnostic[] = [];
  #seen = new Set<string>();

  /** A later body wins: argument by argument in a part, and with its whole list of methods in a target. */
  add(body: Body): void {
    this.#seen = new Set();
    for (const block of this.#read(body, SHAPE).blocks) {
      if (block.type === "state" || block.type === "plan") this.#addTarget(block.type, block, ["enforced"]);
      else if (block.type !== "remote_state_data_sources") this.#addPart(block);
      else if (this.#isFirst(block.type, block)) {
        for (const inner of this.#read(block.body, SOURCES).blocks)
          this.#addTarget(inner.type === "default" ? "default" : `source ${inner.labels[0]}`, inner, []);
      }
    }
  }

  #read(
    body: Body,
    shape: Parameters<typeof readBody>[1],
  ): { attributes: ReadonlyMap<string, Attribute>; blocks: Block[] } {
    const content = readBody(body, shape);
    this.problems.push(...content.diagnostics);
    return content;
  }

  #isFirst(name: string, { header }: Block): boolean {
    if (this.#seen.has(name)) this.problems.push(invalid("This block is there twice. Keep one.", header));
    return this.#seen.size < this.#seen.add(name).size;
  }

  #addPart(block: Block): void {
    const address = [block.type, ...block.labels].join(".");
    if (!this.#isFirst(address, block)) return;
    const earlier = this.parts.get(address);
    const body = earlier ? overlayBodies(earlier.body, block.body) : block.body;
    this.parts.set(address, { address, type: block.labels[0] ?? "", body, range: earlier?.range ?? block.header });
  }

  #addTarget(name: string, block: Block, more: string[]): void {
    if (!this.#isFirst(name, block)) return;
    const { attributes, blocks } = this.#read(block.body, {
      attributes: ["method", ...more],
      blocks: { fallback: [] },
    });
    const earlier = this.targets.get(name);
    const method = attributes.get("method")?.expression ?? earlier?.methods[0];
    const fallbacks = blocks.length > 0 ? this.#fallbacks(blocks) : (earlier?.methods.slice(1) ?? []);
    if (!method && fallbacks.length > 0)
      this.problems.push(invalid('A fallback needs a "method" beside it.', block.header));
    this.targets.set(name, {
      methods: method ? [method, ...fallbacks] : [],
      enforced: [earlier?.enforced ?? [], attributes.get("enforced")?.expression ?? []].flat(),
      range: block.header,
    });
  }

  #fallbacks([block, second]: readonly Block[]): Expression[] {
    if (!block) return [];
    if (second) this.problems.push(invalid("For a second fallback, put it inside the first.", second.header));
    const { attributes, blocks } = this.#read(block.body, {
      attributes: ["method"],
      required: ["method"],
      blocks: { fallback: [] },
    });
    return [attributes.get("method")?.expression ?? [], this.#fallbacks(blocks)].flat();
  }
}

export function readSettings(bodies: readonly Body[]): Settings & { readonly problems: Diagnostic[] } {
  const reader = new Reader();
  for (const body of bodies) reader.add(body);
  return reader;
}

/** In JSON a reference is a string, with or without `${ }` around it. */
function addressIn(written: Expression): string | undefined {
  if (written.kind === "jsonString") {
    const bare = /^\$\{(.*)\}$/s.exec(written.value)?.[1];
    return bare === undefined ? addressIn(expressionInString(written).expression) : bare.trim();
  }
  return written.kind === "reference" ? [written.name, ...written.steps.map(staticKey)].join(".") : undefined;
}

/** The part that an expression refers to, or why there is none. */
export function partAt({ parts }: Settings, kind: "key_provider" | "method", written: Expression): Part | Diagnostic {
  const address = addressIn(written);
  if (!address?.startsWith(`${kind}.`)) return invalid(`Refer to a block here, as ${kind}.TYPE.NAME.`, written);
  return parts.get(address) ?? invalid(`There is no ${address}.${didYouMean(address, parts.keys())}`, written);
}
