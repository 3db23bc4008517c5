import { formatResource, type ResourceInstance } from "@terrace/addrs";
import type { ListedObject } from "@terrace/providers";
import { normalizeLegacy, type ResourceSchema, withoutWriteOnly } from "@terrace/schema";
import { isWhollyKnown, Numbers, Value } from "@terrace/values";
import { type Call, callsOf } from "../actions/calls.ts";
import { listSettings } from "../actions/list-settings.ts";
import { generatedBlock, generatedImport } from "../plan/generate-config.ts";
import type { ListNode } from "../program/nodes.ts";
import { connectAs } from "../resources/connect.ts";
import { withSensitivity } from "../resources/objects.ts";
import { expandBlock } from "../resources/sites.ts";
import { gather } from "../run/frame.ts";
import type { Run } from "../run/run.ts";
import type { FoundObject, Search, SearchResult } from "./results.ts";

/** What a query wants of its searches. */
export interface SearchOptions {
  /** Write a configuration for each object that is found. */
  readonly generateConfig?: boolean | undefined;
  readonly onSearch?: ((search: Search) => void) | undefined;
  readonly onResult?: ((result: SearchResult) => void) | undefined;
}

/** What a reference to one instance of a list gives. */
function valueOfList({ config, objects }: SearchResult, withState: boolean): Value {
  const items = objects.map(({ displayName, identity, value }) =>
    Value.object([
      ["display_name", Value.string(displayName)],
      ["identity", identity],
      ...(withState && value ? [["state", value] as const] : []),
    ]),
  );
  return Value.object([
    ["config", config],
    ["data", Value.tuple(items)],
  ]);
}

function foundObject(schema: ResourceSchema, { identity, displayName, value }: ListedObject): FoundObject {
  const { block } = schema;
  const object =
    value?.kind === "object"
      ? withSensitivity(block, withoutWriteOnly(block, normalizeLegacy(block, value)), [])
      : undefined;
  return { identity, identityVersion: schema.identity?.version ?? 0, displayName, value: object };
}

/** The searches of one query. */
export class Searches {
  readonly #options: SearchOptions;
  readonly #results = new Map<ListNode, SearchResult[]>();
  /** The addresses of the generated resources. */
  readonly #generated = new Set<string>();

  constructor(options: SearchOptions) {
    this.#options = options;
  }

  /** Those that have ended, in the order of the blocks and their keys. */
  resultsOf(nodes: readonly ListNode[]): SearchResult[] {
    return nodes.flatMap((node) => this.#results.get(node)?.filter(Boolean) ?? []);
  }

  /** Runs each instance of a block, and makes the results visible to references. */
  async visit(run: Run, node: ListNode): Promise<boolean> {
    const expansion = (await expandBlock(run, node)) && run.root.expansions.get(node.key);
    if (!expansion) return false;
    const [results, values] = [[] as SearchResult[], [] as Value[]];
    this.#results.set(node, results);
    const work = async (call: Call<ListNode>, index: number): Promise<void> => {
      const stem = expansion.kind === "single" ? node.block.name : `${node.block.name}_${index}`;
      [results[index], values[index]] = await this.#search(call, stem);
    };
    if (!(await run.inParallel(callsOf(run, node), work, node.block.range))) return false;
    run.root.values.set(node.key, gather(expansion, values));
    return true;
  }

  async #search(call: Call<ListNode>, stem: string): Promise<[SearchResult, Value]> {
    const { generateConfig = false, onSearch, onResult } = this.#options;
    const { type, providerAddress } = call.node.block;
    const [config, settings] = [await call.arguments(), await listSettings(call)];
    const { limit, includeResource } = settings;
    if (!isWhollyKnown(config) || limit.kind !== "number" || includeResource.kind !== "bool")
      return call.refuse(
        "Configuration contains unknown value",
        `An argument of ${call.name} is not known. It may read an object that does not exist yet.`,
      );
    const { provider } = await call.connect();
    const schema = call.node.provider?.schema?.resource("managed", type);
    if (!provider.list || !schema?.identity)
      return call.refuse("Invalid list resource", `The provider ${providerAddress} cannot list ${type} by identity.`);
    call.check(await provider.validateList?.(type, { config, ...settings }), config);

    const search = { address: call.name, type, config };
    onSearch?.(search);
    const request = {
      config,
      limit: Numbers.toSafeInteger(limit.value) ?? 0,
      includeResource: includeResource.value || generateConfig,
    };
    const reply = request.limit > 0 ? await provider.list(type, request) : undefined;
    call.check(reply, config);
    // A provider that is told to stop may end its stream as if it had found everything.
    call.scope.run.haltIfInterrupted();
    const objects: FoundObject[] = [];
    for (const listed of reply?.objects.slice(0, request.limit) ?? []) {
      const found = foundObject(schema, listed);
      objects.push(
        generateConfig
          ? { ...found, generated: await this.#generate(call, found, `${stem}_${objects.length}`) }
          : found,
      );
    }
    const result = { ...search, objects };
    onResult?.(result);
    return [result, valueOfList(result, includeResource.value)];
  }

  async #generate(
    call: Call<ListNode>,
    { identity, value, displayName }: FoundObject,
    name: string,
  ): Promise<FoundObject["generated"]> {
    const { run } = call.scope;
    const { type, provider } = call.node.block;
    if (!value)
      return call.refuse(
        "Provider produced null object",
        `The provider gave no attributes for "${displayName}", so no configuration can be written for it.`,
      );
    let address: ResourceInstance = { module: [], mode: "managed", type, name, key: undefined };
    // A name that is taken, as by the file of an earlier query, would make the new file an error.
    while (run.program.resources.has(formatResource(address)) || this.#generated.has(formatResource(address)))
      address = { ...address, name: `${address.name}_` };
    this.#generated.add(formatResource(address));
    const client = await connectAs(run, (await call.connect()).config, address, { node: call.node.provider });
    return {
      resource: await generatedBlock(client, address, value, provider),
      import: generatedImport(address, identity, provider),
    };
  }
}
