import { formatResource } from "@terrace/addrs";
import { type Diagnostic, error, span } from "@terrace/diagnostics";
import { type Block, type BodyShape, isIdentifier, type ParsedFile, readAttributes, readBody } from "@terrace/parser";
import { type Declaration, invalidName } from "./blocks/declaration.ts";
import { providerKey } from "./blocks/meta-arguments.ts";
import { aliasOf } from "./blocks/provider.ts";
import { modeOf } from "./blocks/resource.ts";
import { isOverrideFile, isQueryFile } from "./files.ts";
import type { Local } from "./model.ts";
import { collect, duplicate } from "./report.ts";

const TYPE_AND_NAME = ["type", "name"];
export const FILE: BodyShape = {
  blocks: {
    terraform: [],
    provider: ["name"],
    variable: ["name"],
    locals: [],
    output: ["name"],
    module: ["name"],
    resource: TYPE_AND_NAME,
    data: TYPE_AND_NAME,
    ephemeral: TYPE_AND_NAME,
    check: ["name"],
    moved: [],
    removed: [],
    import: [],
    action: TYPE_AND_NAME,
    list: TYPE_AND_NAME,
  },
};

const QUERY_FILE: BodyShape = { blocks: { list: TYPE_AND_NAME, provider: ["name"], variable: ["name"], locals: [] } };

/** A module's top-level blocks, sorted by kind and name but not yet read. */
export class Declarations {
  readonly all: Block[] = [];
  /** The blocks of the ordinary files together, then those of each override file. */
  readonly settings: Block[][] = [[]];
  readonly providers = new Map<string, Declaration>();
  readonly variables = new Map<string, Declaration>();
  readonly outputs = new Map<string, Declaration>();
  readonly calls = new Map<string, Declaration>();
  readonly resources = new Map<string, Declaration>();
  readonly actions = new Map<string, Declaration>();
  readonly lists = new Map<string, Declaration>();
  readonly checks = new Map<string, Declaration>();
  readonly locals = new Map<string, Local>();
  readonly unnamed: Record<"moved" | "removed" | "import", Block[]> = { moved: [], removed: [], import: [] };
  private readonly problems: Diagnostic[];
  private overriding = false;

  constructor(files: readonly ParsedFile[], problems: Diagnostic[]) {
    this.problems = problems;
    for (const overriding of [false, true]) {
      this.overriding = overriding;
      for (const { file, body } of files) {
        if (isOverrideFile(file.name) !== overriding) continue;
        if (overriding) this.settings.push([]);
        const shape = isQueryFile(file.name) ? QUERY_FILE : FILE;
        for (const block of collect(readBody(body, shape), problems).blocks) this.add(block);
      }
    }
  }

  private add(block: Block): void {
    this.all.push(block);
    const { type, header } = block;
    const [first = "", second = ""] = block.labels;
    if (this.overriding && ["check", "moved", "removed", "import"].includes(type)) {
      this.problems.push(
        error(`Cannot override '${type}' blocks`, `An override file cannot hold ${type} blocks.`, header),
      );
    } else if (type === "terraform") this.settings.at(-1)?.push(block);
    else if (type === "locals") this.addLocals(block);
    else if (type === "variable") this.declare(this.variables, first, block, "variable declaration");
    else if (type === "output") this.declare(this.outputs, first, block, "output definition");
    else if (type === "module") this.declare(this.calls, first, block, "module call");
    else if (type === "check") this.declare(this.checks, first, block, "check block");
    else if (type === "provider") this.addProvider(first, block);
    else if (type === "moved" || type === "removed" || type === "import") this.unnamed[type].push(block);
    else if (type === "action") this.declare(this.actions, `action.${first}.${second}`, block, "action configuration");
    else if (type === "list" && !isQueryFile(header.file.name))
      this.problems.push(error("Unsupported block type", "A list block belongs in a .tfquery.hcl file.", header));
    else if (type === "list") this.declare(this.lists, `list.${first}.${second}`, block, "list configuration");
    else
      this.declare(
        this.resources,
        formatResource({ mode: modeOf(type), type: first, name: second }),
        block,
        `${type} "${first}" configuration`,
      );
  }

  private declare(table: Map<string, Declaration>, name: string, block: Block, what: string): void {
    const existing = table.get(name);
    if (this.overriding && existing) existing.overrides.push(block);
    else if (this.overriding) this.problems.push(nothingToOverride(what, name, block.header));
    else if (existing)
      this.problems.push(duplicate(`Duplicate ${what}`, `"${name}"`, existing.block.header, block.header));
    else table.set(name, { block, overrides: [] });
  }

  private addProvider(name: string, block: Block): void {
    const key = providerKey({ name, alias: aliasOf(block) });
    // A default configuration always exists, if only as an empty one, so there is always something to override.
    if (key === name && !this.providers.has(key)) this.providers.set(key, { block, overrides: [] });
    else this.declare(this.providers, key, block, "provider configuration");
  }

  private addLocals(block: Block): void {
    const what = "local value definition";
    for (const attribute of collect(readAttributes(block.body), this.problems).attributes.values()) {
      const { name, expression } = attribute;
      const existing = this.locals.get(name);
      if (!isIdentifier(name)) this.problems.push(invalidName("Invalid local value name", attribute.nameRange));
      if (this.overriding && !existing) this.problems.push(nothingToOverride(what, name, attribute));
      else if (!this.overriding && existing)
        this.problems.push(duplicate(`Duplicate ${what}`, `"${name}"`, existing.range, attribute));
      else this.locals.set(name, { name, range: span(attribute), expression });
    }
  }
}

const nothingToOverride = (what: string, name: string, range: Diagnostic["range"]): Diagnostic =>
  error(
    `Missing base ${what} to override`,
    `An override file can only change what other files declare, and none declares "${name}".`,
    range,
  );
