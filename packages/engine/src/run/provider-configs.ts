import { formatProviderConfig, formatResourceInstance, type ResourceInstance } from "@terrace/addrs";
import { error } from "@terrace/diagnostics";
import type { Provider, ProviderPool } from "@terrace/providers";
import { emptyValue } from "@terrace/schema";
import { isWhollyKnown, type Value } from "@terrace/values";
import type { ProviderNode } from "../program/nodes.ts";
import type { Instance } from "./frame.ts";
import { locate, type Subject } from "./provider-diagnostics.ts";
import type { Report } from "./report.ts";

interface Configuration {
  /** Absent when no block was written. */
  readonly value: Value | undefined;
  /** It stands for instances whose keys are not known. */
  readonly placeholder: boolean;
  provider?: Promise<Provider>;
}

export const subjectOfProvider = (node: ProviderNode, key?: string): Subject => ({
  address: formatProviderConfig({ ...node.config, key }),
  block: node.block,
  schema: node.schema?.provider,
});

/** The evaluated provider configurations of a run. Each gets its process when something first needs it. */
export class ProviderConfigs {
  readonly #configurations = new Map<ProviderNode, Map<string | undefined, Configuration>>();
  readonly #pool: ProviderPool;
  readonly #report: Report;

  constructor(pool: ProviderPool, report: Report) {
    this.#pool = pool;
    this.#report = report;
  }

  set(node: ProviderNode, { key, placeholder = false }: Instance, value: Value | undefined): void {
    const instances = this.#configurations.get(node) ?? new Map<string | undefined, Configuration>();
    this.#configurations.set(node, instances.set(key?.toString(), { value, placeholder }));
  }

  /** Whether the node's instances and all their arguments are known. */
  isKnown(node: ProviderNode): boolean {
    const instances = [...(this.#configurations.get(node)?.values() ?? [])];
    return instances.every(({ value, placeholder }) => !placeholder && (!value || isWhollyKnown(value)));
  }

  /** What the node's block evaluated to, for each of its instances. */
  valuesOf(node: ProviderNode): Value[] {
    return [...(this.#configurations.get(node)?.values() ?? [])].flatMap(({ value }) => value ?? []);
  }

  /** The configured provider. Halts if there is none; `user` names what wanted it. */
  get(node: ProviderNode, key: string | undefined, user: ResourceInstance | string): Promise<Provider> {
    const configuration = this.#configurations.get(node)?.get(key);
    if (!configuration) {
      const name = formatProviderConfig({ ...node.config, key });
      const detail = `${typeof user === "string" ? user : formatResourceInstance(user)} needs ${name}, which the configuration does not have. A provider's instance must stay until its objects are destroyed.`;
      return this.#report.halt(error("Provider instance not present", detail, node.block?.range));
    }
    configuration.provider ??= this.#configure(node, key, configuration.value);
    return configuration.provider;
  }

  async #configure(node: ProviderNode, key: string | undefined, written: Value | undefined): Promise<Provider> {
    const subject = subjectOfProvider(node, key);
    const schema = subject.schema ?? { attributes: new Map(), blocks: new Map() };
    const required = [...schema.attributes].filter(([, attribute]) => attribute.required).map(([name]) => name);
    if (!written && required.length > 0) {
      const detail = `${subject.address} needs a provider block that sets: ${required.join(", ")}.`;
      this.#report.halt(error("Invalid provider configuration", detail));
    }
    const value = written ?? emptyValue(schema);
    const provider = await this.#pool.open(node.config.provider, { config: node.config, settings: value });
    this.#report.check(locate((await provider.validateProviderConfig(value)).diagnostics, subject, value));
    this.#report.check(locate((await provider.configure(value)).diagnostics, subject, value));
    return provider;
  }
}
