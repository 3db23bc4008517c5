import { displayProvider, type ProviderAddress } from "@terrace/addrs";
import { DiagnosticError, error, isDiagnosticError, messageOf } from "@terrace/diagnostics";
import type { Provider } from "../../provider.ts";
import type { Cache } from "../cache.ts";
import { PluginClient } from "./client.ts";
import { type LaunchOptions, launch, type Plugin } from "./launch.ts";
import { methodName } from "./methods.ts";
import { attach, type RunningProvider } from "./reattach.ts";
import { type Executable, fetchSchema, requestSchema, SchemaCache } from "./schema-cache.ts";
import type { PluginSchema } from "./wire-schema.ts";

export type { Executable };

/**
 * Has Go collect garbage a quarter as often, which takes a sixth off a large provider's start. That costs no memory in a
 * process that only checks arguments, but much in one that builds its whole schema or manages objects.
 */
const FOR_CHECKING_ONLY = { GOGC: "400" };

/** How to run a provider. */
export interface ProcessOptions extends LaunchOptions {
  /** The providers that are not expected to be opened. */
  readonly unconfigured?: ReadonlySet<ProviderAddress> | undefined;
}

/** The processes of one provider, and its schema. */
export class ProviderProcesses {
  readonly #address: ProviderAddress;
  readonly #origin: Executable | RunningProvider;
  readonly #cache: SchemaCache | undefined;
  readonly #options: ProcessOptions;
  #schema: Promise<PluginSchema> | undefined;
  #schemaGiver: Plugin | undefined;
  #plugins: Promise<Plugin>[] = [];
  #shared: Promise<Provider> | undefined;
  #sharedIsTaken = false;

  constructor(address: ProviderAddress, origin: Executable | RunningProvider, cache: Cache, options: ProcessOptions) {
    this.#address = address;
    this.#origin = origin;
    this.#cache = "path" in origin ? new SchemaCache(cache, origin, options) : undefined;
    this.#options = options;
  }

  #launch(options = this.#options): Promise<Plugin> {
    const origin = this.#origin;
    const plugin = "path" in origin ? launch(this.#address, origin.path, options) : attach(this.#address, origin);
    this.#plugins.push(plugin);
    return plugin;
  }

  #first(): Promise<Plugin> {
    const [first] = this.#plugins;
    if (first) return first;
    const { unconfigured, environment } = this.#options;
    if (this.#sharedIsTaken || !unconfigured?.has(this.#address) || !this.#cache?.sparesRequest) return this.#launch();
    this.#sharedIsTaken = true;
    return this.#launch({ ...this.#options, environment: { ...FOR_CHECKING_ONLY, ...environment } });
  }

  #schemaFailed(thrown: unknown): never {
    if (isDiagnosticError(thrown)) throw thrown;
    const detail = `The provider ${displayProvider(this.#address)} did not give its schema: ${messageOf(thrown)}`;
    throw new DiagnosticError(error("Failed to load plugin schemas", detail));
  }

  async #loadSchema(): Promise<PluginSchema> {
    const cached = this.#cache?.read();
    if (cached) return cached;
    this.#schemaGiver = await this.#first();
    return fetchSchema(this.#schemaGiver, this.#cache);
  }

  async #client(starting: Promise<Plugin>): Promise<Provider> {
    const [plugin, schema] = await Promise.all([starting, this.schema()]);
    if (schema.mustBeFetched && plugin !== this.#schemaGiver) {
      await requestSchema(plugin).catch((thrown) => this.#schemaFailed(thrown));
    }
    return new PluginClient(this.#address, plugin, schema);
  }

  schema(): Promise<PluginSchema> {
    this.#schema ??= this.#loadSchema().catch((thrown) => this.#schemaFailed(thrown));
    return this.#schema;
  }

  shared(): Promise<Provider> {
    this.#shared ??= this.#client(this.#first());
    return this.#shared;
  }

  open(): Promise<Provider> {
    if (this.#sharedIsTaken) return this.#client(this.#launch());
    this.#sharedIsTaken = true;
    return this.shared();
  }

  async stop(): Promise<void> {
    const stop = (plugin: Plugin) => plugin.call(methodName(plugin.protocol, "StopProvider"), new Uint8Array());
    await Promise.allSettled(this.#plugins.map((starting) => starting.then(stop)));
  }

  async close(): Promise<void> {
    // A schema that is on its way would be cut off, and its failure kept.
    await this.#schema?.catch(() => {});
    const plugins = this.#plugins;
    this.#plugins = [];
    this.#shared = undefined;
    this.#sharedIsTaken = false;
    await Promise.allSettled(plugins.map(async (starting) => (await starting).close()));
  }
}
