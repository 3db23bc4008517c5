import {
  formatProviderConfig,
  formatResourceInstance,
  type ProviderConfig,
  type ResourceInstance,
} from "@terrace/addrs";
import type { ResourceBlock } from "@terrace/config";
import { error } from "@terrace/diagnostics";
import { convert, Type, type Value } from "@terrace/values";
import type { ProviderNode } from "../program/nodes.ts";
import type { Frame } from "../run/frame.ts";
import type { Run } from "../run/run.ts";
import { InstanceScope } from "../run/scope.ts";
import { ResourceClient } from "./client.ts";
import type { Site } from "./sites.ts";

/** The key in `provider = aws.region[each.key]`, which may be written in the call of a module further out. */
export async function providerKeyOf(
  { node, scope }: { readonly node: { readonly address: string }; readonly scope: InstanceScope },
  key: NonNullable<Site["node"]["providerKey"]>,
): Promise<string> {
  const { run } = scope;
  let called: Frame | undefined = key.call && scope.frame;
  while (called && called.tree !== key.call) called = called.parent;
  const where = called?.parent ? new InstanceScope(run, called.parent, called.instance) : scope;
  const value = convert(await run.evaluate(key.expression, where), Type.string);
  if (value.kind === "string" && value.marks === 0) return value.value;
  const detail = `The provider key for ${node.address} must be a known string that is neither sensitive nor ephemeral.`;
  return run.report.halt(error("Invalid provider instance key", detail, key.expression));
}

function providerMetaOf({ node, scope }: Site): Promise<Value> | undefined {
  const meta = node.tree.module.providerMeta.get(node.block.provider.name);
  const schema = node.provider?.schema?.providerMeta;
  if (!meta) return undefined;
  if (schema) return scope.run.evaluateBody(meta.body, schema, scope);
  const summary = `Provider ${node.block.providerAddress} doesn't support provider_meta`;
  return scope.run.report.halt(error(summary, `${node.address} uses a provider that takes no such block.`, meta.range));
}

/** The node of a provider configuration that a state or a plan names. Halts if the configuration is gone. */
function providerNodeFor(run: Run, config: ProviderConfig, address: ResourceInstance): ProviderNode {
  const node = run.program.provider(config);
  if (node) return node;
  const detail = `${formatResourceInstance(address)} was made with ${formatProviderConfig(config)}, which is no longer configured. Put that configuration back until the object is destroyed.`;
  return run.report.halt(error("Provider configuration not present", detail));
}

/** A client for an instance whose provider configuration is already settled, as a state or a plan settles it. */
export async function connectAs(
  run: Run,
  config: ProviderConfig,
  address: ResourceInstance,
  {
    block,
    meta,
    node = providerNodeFor(run, config, address),
  }: { block?: ResourceBlock | undefined; meta?: Value | undefined; node?: ProviderNode | undefined } = {},
): Promise<ResourceClient> {
  const schema = node.schema?.resource(address.mode, address.type);
  if (!schema) {
    const detail = `The installed ${config.provider} has no resource type "${address.type}", which ${formatResourceInstance(address)} needs.`;
    return run.report.halt(error("Unsupported resource type", detail));
  }
  const configured = () => run.providers.get(node, config.key, address);
  const provider = await (run.harness?.providerFor?.(address, node.config, configured) ?? configured());
  const plansDestroy = node.schema?.plansDestroy ?? false;
  return new ResourceClient({ report: run.report, provider, config, schema, address, block, meta, plansDestroy });
}

/** A client for an instance that the configuration asks for. */
export async function connect(site: Site): Promise<ResourceClient> {
  const { node, scope, address } = site;
  if (!node.provider) throw new Error(`${node.address} has no provider.`);
  const base = scope.run.program.storedNameOf(node.provider);
  const config = node.providerKey ? { ...base, key: await providerKeyOf(site, node.providerKey) } : base;
  const meta = node.tree.module.providerMeta.size > 0 ? await providerMetaOf(site) : undefined;
  return connectAs(scope.run, config, address, { block: node.block, meta, node: node.provider });
}
