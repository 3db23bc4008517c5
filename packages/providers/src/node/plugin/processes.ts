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

/** The processes of one provider, and its schema. */
export class ProviderProcesses {
  readonly #address: ProviderAddress;
  readonly #origin: Executable | RunningProvider;
  readonly #cache: Cache;
  readonly #options: LaunchOptions;
  #schema: Promise<PluginSchema> | undefined;
  #schemaGiver: Plugin | undefined;
  #plugins: Promise<Plugin>[] = [];
  #shared: Promise<Provider> | undefined;
  #sharedIsOpen = false;

  constructor(address: ProviderAddress, origin: Executable | RunningProvider, cache: Cache, options: LaunchOptions) {
    this.#address = address;
    this.#origin = origin;
    this.#cache = cache;
    this.#options = options;
  }

  #launch(): Promise<Plugin> {
    const origin = this.#origin;
    const plugin = "path" in origin ? launch(this.#address, origin.path, this.#options) : attach(this.#address, origin);
    this.#plugins.push(plugin);
    return plugin;
  }

  #first(): Promise<Plugin> {
    return this.#plugins[0] ?? this.#launch();
  }

  #schemaFailed(thrown: unknown): never {
    if (isDiagnosticError(thrown)) throw thrown;
    const detail = `The provider ${displayProvider(this.#address)} did not give its schema: ${messageOf(thrown)}`;
    throw new DiagnosticError(error("Failed to load plugin schemas", detail));
  }

  async #loadSchema(): Promise<PluginSchema> {
    const cache = "path" in this.#origin ? new SchemaCache(this.#cache, this.#origin, this.#options) : undefined;
    const cached = cache?.read();
    if (cached) return cached;
    this.#schemaGiver = await this.#first();
    return fetchSchema(this.#schemaGiver, cache);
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
    if (this.#sharedIsOpen) return this.#client(this.#launch());
    this.#sharedIsOpen = true;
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
    this.#sharedIsOpen = false;
    await Promise.allSettled(plugins.map(async (starting) => (await starting).close()));
  }
}
