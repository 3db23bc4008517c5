// The library reads the syntax. What scalars, tags, aliases and merges mean is decided here, as Terraform does.
import { convert, isMapping, Type, Value } from "@terrace/values";
import type { Node, Pair, Scalar } from "yaml";
import { yamlLibrary } from "#libraries";
import { textOf } from "../arguments.ts";
import { FunctionError, problem } from "../error.ts";
import { yamlScalar } from "./yaml-scalars.ts";

const CORE_TAG = "tag:yaml.org,2002:";

export function decodeYaml(text: string): Value {
  const options = { schema: "failsafe", resolveKnownTags: false, uniqueKeys: false, merge: false, prettyErrors: false };
  const [document, another] = yamlLibrary().parseAllDocuments(text, options);
  if (!document || another) throw problem("the YAML must hold exactly one document", 0);
  const [error] = document.errors;
  if (error) {
    const place = `invalid YAML on line ${text.slice(0, error.pos[0]).split("\n").length}`;
    throw new FunctionError(`${place}: ${error.message}`, 0, place);
  }
  return new YamlReader(text).read(document.contents);
}

class YamlReader {
  private readonly text: string;
  // An alias shares its anchor's value, so a document that multiplies itself meets the size limit, not the memory's.
  private readonly anchors = new Map<string, Value>();

  constructor(text: string) {
    this.text = text;
  }

  read(given: unknown): Value {
    const { isAlias, isNode } = yamlLibrary();
    if (!isNode(given)) return Value.null();
    if (isAlias(given)) {
      const value = this.anchors.get(given.source);
      if (!value) throw problem("an alias must follow the end of its anchor's value", 0, given.source);
      return value;
    }
    if (given.anchor) this.anchors.delete(given.anchor);
    const value = this.content(given);
    if (given.anchor) this.anchors.set(given.anchor, value);
    return value;
  }

  private content(node: Node): Value {
    const { isMap, isSeq } = yamlLibrary();
    const tag = node.tag?.replace(CORE_TAG, "!!");
    if (!isMap(node) && !isSeq(node)) return this.scalar(node as Scalar, tag);
    if (tag !== undefined && tag !== (isMap(node) ? "!!map" : "!!seq"))
      throw problem("this YAML tag is not supported", 0, tag);
    return isMap(node) ? this.mapping(node.items) : Value.tuple(node.items.map((item) => this.read(item)));
  }

  private scalar({ source = "", type, range }: Scalar, tag: string | undefined): Value {
    if (type === "QUOTE_DOUBLE" && range && /(?<!\\)(?:\\\\)*\\\//.test(this.text.slice(range[0], range[1]))) {
      throw problem("invalid YAML: \\/ is not an escape", 0);
    }
    const value = yamlScalar(source, tag, type === "QUOTE_DOUBLE" || type === "QUOTE_SINGLE");
    // Terraform reads a block like a plain scalar and then makes it a string, so that a block of "010" is "10".
    return tag === undefined && type?.startsWith("BLOCK") ? convert(value, Type.string) : value;
  }

  private mapping(pairs: readonly Pair[]): Value {
    const entries: [string, Value][] = [];
    for (const pair of pairs) {
      const key = this.read(pair.key);
      const value = this.read(pair.value);
      if (key.kind !== "string" && key.kind !== "number" && key.kind !== "bool")
        throw problem("a YAML key must be a string, number or bool", 0);
      if (key.kind !== "string" || key.value !== "<<") entries.push([textOf(convert(key, Type.string)), value]);
      else if (isMapping(value)) for (const entry of value.entries) entries.push(entry);
      else throw problem("the YAML key << must have a mapping as its value", 0);
    }
    return Value.object(entries);
  }
}
