// What `action` and `list` blocks have in common: instances, a `config` block, and a provider to send it to.
import type { ProviderConfig } from "@terrace/addrs";
import { type Diagnostic, error } from "@terrace/diagnostics";
import type { Provider, ProviderDiagnostic } from "@terrace/providers";
import type { BlockSchema } from "@terrace/schema";
import type { Value } from "@terrace/values";
import type { ActionNode, ListNode } from "../program/nodes.ts";
import { misuses } from "../resources/arguments.ts";
import { providerKeyOf } from "../resources/connect.ts";
import { sensitiveIn, withSensitivity } from "../resources/objects.ts";
import { type Frame, type Instance, keyText } from "../run/frame.ts";
import { locate } from "../run/provider-diagnostics.ts";
import type { Run } from "../run/run.ts";
import { InstanceScope } from "../run/scope.ts";

/** One instance of an action or of a list. */
export class Call<N extends ActionNode | ListNode> {
  readonly node: N;
  readonly scope: InstanceScope;
  /** The formatted address, with `[*]` for any key that is not known. */
  readonly name: string;

  constructor(run: Run, node: N, frame: Frame, instance: Instance) {
    this.node = node;
    this.scope = new InstanceScope(run, frame, instance);
    this.name = `${frame.prefix}${node.key}${keyText(instance)}`;
  }

  get schema(): BlockSchema {
    if (!this.node.schema) throw new Error(`${this.node.address} has no schema.`);
    return this.node.schema;
  }

  /** The value of its `config` block, also marked where the schema says sensitive. Halts on an error. */
  async arguments(): Promise<Value> {
    const { node, scope, schema } = this;
    const config = await scope.run.evaluateBody(node.block.body, schema, scope);
    // A plan holds an action's arguments. Nothing holds a list's.
    scope.run.report.check(misuses(node.block, schema, config, node.kind === "action"));
    return withSensitivity(schema, config, sensitiveIn(config));
  }

  /** The configured provider. Halts if there is none. */
  async connect(): Promise<{ provider: Provider; config: ProviderConfig }> {
    const { node, scope, name } = this;
    if (!node.provider) throw new Error(`${node.address} has no provider.`);
    const key = node.providerKey && (await providerKeyOf(this, node.providerKey));
    const provider = await scope.run.providers.get(node.provider, key, name);
    return { provider, config: { ...scope.run.program.storedNameOf(node.provider), key } };
  }

  /** A provider's diagnostics, with their places and without the secrets of `config`. */
  located(diagnostics: readonly ProviderDiagnostic[], config: Value): Diagnostic[] {
    return locate(diagnostics, { address: this.name, block: this.node.block, schema: this.schema }, config);
  }

  /** Reports the diagnostics of a call that the provider need not offer, and halts on an error. */
  check(reply: { readonly diagnostics: readonly ProviderDiagnostic[] } | undefined, config: Value): void {
    this.scope.run.report.check(this.located(reply?.diagnostics ?? [], config));
  }

  /** Halts with an error about this instance. */
  refuse(summary: string, detail: string): never {
    return this.scope.run.report.halt({ ...error(summary, detail, this.node.block.range), address: this.name });
  }
}

/** The instances of an expanded block, in some instances of its module. */
export const callsOf = <N extends ActionNode | ListNode>(
  run: Run,
  node: N,
  frames = run.framesOf(node.tree),
): Call<N>[] =>
  frames.flatMap((frame) =>
    (frame.expansions.get(node.key)?.instances ?? []).map((one) => new Call(run, node, frame, one)),
  );
