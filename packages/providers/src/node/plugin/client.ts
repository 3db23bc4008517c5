import { displayProvider, LANGUAGE_VERSION, type ProviderAddress, type ResourceMode } from "@terrace/addrs";
import { messageOf } from "@terrace/diagnostics";
import { impliedType, type ResourceSchema } from "@terrace/schema";
import { identical, Type, Value } from "@terrace/values";
import { failure } from "../../failure.ts";
import type {
  ApplyRequest,
  FunctionResult,
  Lease,
  ListedObject,
  ListRequest,
  MoveSource,
  PlanRequest,
  Provider,
  ProviderDiagnostic,
  ProviderObject,
  Reply,
  StoredAttributes,
} from "../../provider.ts";
import type { Plugin } from "./launch.ts";
import { encodeMessage, type Fields, Message } from "./message.ts";
import { methodName } from "./methods.ts";
import { type MessageListener, StatusError } from "./transport.ts";
import type { PluginSchema } from "./wire-schema.ts";
import {
  readDiagnostics,
  readIdentity,
  readPath,
  readPrivate,
  readTime,
  readValue,
  writeIdentity,
  writePrivate,
  writeRawState,
  writeValue,
} from "./wire-values.ts";

/** Write-only attributes are allowed; deferring is not. */
const CAPABILITIES: Fields = { 2: 1 };

const VALIDATE = {
  managed: "ValidateResourceConfig",
  data: "ValidateDataResourceConfig",
  ephemeral: "ValidateEphemeralResourceConfig",
};

/** One call: its name in protocol 6, the numbers of the reply's common fields, and how to write and read the rest. */
interface Exchange<Result> {
  readonly method: string;
  readonly diagnostics?: number;
  readonly deferred?: number;
  request(): Fields;
  /** For a method that answers with a stream: reads one message, and says whether more are wanted. */
  each?(message: Message): boolean;
  /** After a stream, the reply is empty. */
  result(reply: Message): Result;
  /** What stands for the result when no usable reply comes. */
  readonly failed: NoInfer<Result>;
}

/** A message that cannot be read ends its stream, and what that threw is added to `unreadable`. */
const listenerFor =
  (each: (message: Message) => boolean, unreadable: unknown[]): MessageListener =>
  (bytes) => {
    try {
      return each(new Message(bytes));
    } catch (thrown) {
      unreadable.push(thrown);
      return false;
    }
  };

const noValue = () => ({ value: Value.null() });
const noResult = { result: () => ({}), failed: {} };

/** A provider process behind the `Provider` interface. The numbers are those of the fields in the plugin protocol. */
export class PluginClient implements Provider {
  readonly #name: string;
  readonly #plugin: Plugin;
  readonly #schema: PluginSchema;
  /** A plan checks a configuration before it walks and before it configures, and a large provider takes 0.1 s each time. */
  readonly #acceptedConfigs: Value[] = [];

  constructor(address: ProviderAddress, plugin: Plugin, schema: PluginSchema) {
    this.#name = displayProvider(address);
    this.#plugin = plugin;
    this.#schema = schema;
  }

  async #exchange<Result extends object>(exchange: Exchange<Result>): Reply<Result> {
    const method = methodName(this.#plugin.protocol, exchange.method);
    let stage: "request" | "call" | "reply" = "request";
    try {
      const request = encodeMessage(exchange.request());
      stage = "call";
      const { each } = exchange;
      const unreadable: unknown[] = [];
      const bytes = await this.#plugin.call(method, request, each && listenerFor(each, unreadable));
      stage = "reply";
      if (unreadable.length > 0) throw unreadable[0];
      const reply = new Message(bytes);
      if (exchange.deferred && reply.bytes(exchange.deferred)) throw new Error("it defers, which was not allowed");
      const diagnostics = exchange.diagnostics ? readDiagnostics(reply, exchange.diagnostics) : [];
      return Object.assign(exchange.result(reply), { diagnostics });
    } catch (thrown) {
      return { ...exchange.failed, ...this.#explain(method, stage, thrown) };
    }
  }

  #explain(method: string, stage: "request" | "call" | "reply", thrown: unknown) {
    const [provider, cause] = [`The provider ${this.#name}`, messageOf(thrown)];
    if (stage === "request")
      return failure("Invalid provider request", `${provider} cannot be sent ${method}: ${cause}.`);
    if (stage === "reply")
      return failure("Invalid provider reply", `${provider} answered ${method} wrongly: ${cause}.`);
    if (thrown instanceof StatusError) return failure("Plugin error", `${provider} failed in ${method}: ${cause}`);
    return failure("Plugin did not respond", `${provider} ${cause}`);
  }

  #resource(type: string, mode: ResourceMode = "managed"): ResourceSchema {
    const schema = this.#schema.resource(mode, type);
    if (!schema) throw new Error(`it has no ${mode} resource type "${type}"`);
    return schema;
  }

  #write(type: string, value: Value, mode?: ResourceMode): Fields {
    return writeValue(value, impliedType(this.#resource(type, mode).block));
  }

  #read(type: string, message: Message | undefined, mode?: ResourceMode): Value {
    return readValue(message, impliedType(this.#resource(type, mode).block));
  }

  #object(type: string, reply: Message, fields: { value: number; private: number; identity: number }): ProviderObject {
    return {
      value: this.#read(type, reply.message(fields.value)),
      private: readPrivate(reply.bytes(fields.private)),
      identity: readIdentity(reply.message(fields.identity), this.#resource(type)),
    };
  }

  #meta(meta: Value | undefined): Fields | undefined {
    const type = this.#schema.providerMeta && impliedType(this.#schema.providerMeta);
    return type && writeValue(meta ?? Value.null(type), type);
  }

  async validateProviderConfig(config: Value): Reply {
    if (this.#acceptedConfigs.some((accepted) => identical(accepted, config))) return { diagnostics: [] };
    const request = () => ({ 1: writeValue(config, impliedType(this.#schema.provider)) });
    const reply = await this.#exchange({ method: "ValidateProviderConfig", diagnostics: 2, request, ...noResult });
    if (reply.diagnostics.length === 0) this.#acceptedConfigs.push(config);
    return reply;
  }

  validateResource(mode: ResourceMode, type: string, config: Value): Reply {
    const request = () => ({
      1: type,
      2: this.#write(type, config, mode),
      3: mode === "managed" ? CAPABILITIES : undefined,
    });
    return this.#exchange({ method: VALIDATE[mode], diagnostics: 1, request, ...noResult });
  }

  configure(config: Value): Reply {
    const request = () => ({
      1: LANGUAGE_VERSION,
      2: writeValue(config, impliedType(this.#schema.provider)),
      3: CAPABILITIES,
    });
    return this.#exchange({ method: "ConfigureProvider", diagnostics: 1, request, ...noResult });
  }

  upgradeState(type: string, stored: StoredAttributes): ReturnType<Provider["upgradeState"]> {
    return this.#exchange({
      method: "UpgradeResourceState",
      diagnostics: 2,
      request: () => ({ 1: type, 2: stored.schemaVersion, 3: writeRawState(stored) }),
      result: (reply) => ({ value: this.#read(type, reply.message(1)) }),
      failed: noValue(),
    });
  }

  upgradeIdentity(type: string, json: string, version: number): ReturnType<Provider["upgradeIdentity"]> {
    return this.#exchange({
      method: "UpgradeResourceIdentity",
      diagnostics: 2,
      request: () => ({ 1: type, 2: version, 3: { 1: json } }),
      result: (reply) => ({ identity: readIdentity(reply.message(1), this.#resource(type)) }),
      failed: { identity: undefined },
    });
  }

  read(type: string, prior: ProviderObject, meta?: Value): Reply<ProviderObject> {
    return this.#exchange({
      method: "ReadResource",
      diagnostics: 2,
      deferred: 4,
      request: () => ({
        1: type,
        2: this.#write(type, prior.value),
        3: writePrivate(prior.private),
        4: this.#meta(meta),
        5: CAPABILITIES,
        6: writeIdentity(prior.identity, this.#resource(type)),
      }),
      result: (reply) => this.#object(type, reply, { value: 1, private: 3, identity: 5 }),
      failed: noValue(),
    });
  }

  plan(type: string, { prior, proposed, config, meta }: PlanRequest): ReturnType<Provider["plan"]> {
    return this.#exchange({
      method: "PlanResourceChange",
      diagnostics: 4,
      deferred: 6,
      request: () => ({
        1: type,
        2: this.#write(type, prior.value),
        3: this.#write(type, proposed),
        4: this.#write(type, config),
        5: writePrivate(prior.private),
        6: this.#meta(meta),
        7: CAPABILITIES,
        8: writeIdentity(prior.identity, this.#resource(type)),
      }),
      result: (reply) => ({
        ...this.#object(type, reply, { value: 1, private: 3, identity: 7 }),
        requiresReplace: reply.messages(2).map(readPath),
        legacy: reply.flag(5),
      }),
      failed: { ...noValue(), requiresReplace: [], legacy: false },
    });
  }

  apply(type: string, { prior, planned, config, meta }: ApplyRequest): ReturnType<Provider["apply"]> {
    return this.#exchange<ProviderObject & { legacy: boolean; lost?: boolean }>({
      method: "ApplyResourceChange",
      diagnostics: 3,
      request: () => ({
        1: type,
        2: this.#write(type, prior),
        3: this.#write(type, planned.value),
        4: this.#write(type, config),
        5: writePrivate(planned.private),
        6: this.#meta(meta),
        7: writeIdentity(planned.identity, this.#resource(type)),
      }),
      result: (reply) => ({
        ...this.#object(type, reply, { value: 1, private: 2, identity: 5 }),
        legacy: reply.flag(4),
      }),
      failed: { ...noValue(), legacy: false, lost: true },
    });
  }

  import(type: string, target: { id: string } | { identity: Value }): ReturnType<Provider["import"]> {
    return this.#exchange({
      method: "ImportResourceState",
      diagnostics: 2,
      deferred: 3,
      request: () => ({
        1: type,
        2: "id" in target ? target.id : undefined,
        3: CAPABILITIES,
        4: "id" in target ? undefined : writeIdentity(target.identity, this.#resource(type)),
      }),
      result: (reply) => ({
        objects: reply.messages(1).map((object) => {
          const found = object.text(1) ?? type;
          return { type: found, ...this.#object(found, object, { value: 2, private: 3, identity: 4 }) };
        }),
      }),
      failed: { objects: [] },
    });
  }

  async generateConfig(type: string, object: Value): Reply<{ readonly value: Value }> {
    if (!this.#schema.generatesConfig) return { ...noValue(), diagnostics: [] };
    return this.#exchange({
      method: "GenerateResourceConfig",
      diagnostics: 2,
      request: () => ({ 1: type, 2: this.#write(type, object) }),
      result: (reply) => ({ value: this.#read(type, reply.message(1)) }),
      failed: noValue(),
    });
  }

  moveState(type: string, source: MoveSource): Reply<ProviderObject> {
    return this.#exchange({
      method: "MoveResourceState",
      diagnostics: 2,
      request: () => ({
        1: source.provider,
        2: source.type,
        3: source.schemaVersion,
        4: writeRawState(source),
        5: type,
        6: writePrivate(source.private),
        7: source.identity ? { 1: source.identity } : undefined,
        8: source.identitySchemaVersion,
      }),
      result: (reply) => this.#object(type, reply, { value: 1, private: 3, identity: 4 }),
      failed: noValue(),
    });
  }

  readData(type: string, config: Value, meta?: Value): ReturnType<Provider["readData"]> {
    return this.#exchange({
      method: "ReadDataSource",
      diagnostics: 2,
      deferred: 3,
      request: () => ({ 1: type, 2: this.#write(type, config, "data"), 3: this.#meta(meta), 4: CAPABILITIES }),
      result: (reply) => ({ value: this.#read(type, reply.message(1), "data") }),
      failed: noValue(),
    });
  }

  openEphemeral(type: string, config: Value): ReturnType<Provider["openEphemeral"]> {
    return this.#exchange<Lease & { value: Value }>({
      method: "OpenEphemeralResource",
      diagnostics: 1,
      deferred: 5,
      request: () => ({ 1: type, 2: this.#write(type, config, "ephemeral"), 3: CAPABILITIES }),
      result: (reply) => ({
        renewAt: readTime(reply.message(2)),
        value: this.#read(type, reply.message(3), "ephemeral"),
        private: readPrivate(reply.bytes(4)),
      }),
      failed: noValue(),
    });
  }

  renewEphemeral(type: string, privateData?: string): Reply<Lease> {
    return this.#exchange<Lease>({
      method: "RenewEphemeralResource",
      diagnostics: 1,
      request: () => ({ 1: type, 2: writePrivate(privateData) }),
      result: (reply) => ({ renewAt: readTime(reply.message(2)), private: readPrivate(reply.bytes(3)) }),
      failed: {},
    });
  }

  closeEphemeral(type: string, privateData?: string): Reply {
    const request = () => ({ 1: type, 2: writePrivate(privateData) });
    return this.#exchange({ method: "CloseEphemeralResource", diagnostics: 1, request, ...noResult });
  }

  #arguments(kind: "actions" | "listResources", type: string, config: Value): Fields {
    const schema = this.#schema[kind]?.().get(type);
    if (!schema) throw new Error(`it has no ${kind === "actions" ? "action" : "list resource"} type "${type}"`);
    return { 1: type, 2: writeValue(config, impliedType(schema)) };
  }

  validateAction(type: string, config: Value): Reply {
    const request = () => this.#arguments("actions", type, config);
    return this.#exchange({ method: "ValidateActionConfig", diagnostics: 1, request, ...noResult });
  }

  planAction(type: string, config: Value): Reply {
    const request = () => ({ ...this.#arguments("actions", type, config), 3: CAPABILITIES });
    return this.#exchange({ method: "PlanAction", diagnostics: 1, deferred: 2, request, ...noResult });
  }

  async invokeAction(type: string, config: Value, onProgress: (message: string) => void): Reply {
    let verdict: ProviderDiagnostic[] | undefined;
    const { diagnostics } = await this.#exchange({
      method: "InvokeAction",
      request: () => ({ ...this.#arguments("actions", type, config), 3: CAPABILITIES }),
      each(event) {
        const [progress, completed] = [event.message(1), event.message(2)];
        if (progress) onProgress(progress.text(1) ?? "");
        if (completed) verdict = [...(verdict ?? []), ...readDiagnostics(completed, 1)];
        return true;
      },
      result() {
        if (!verdict) throw new Error("it did not say how the action ended");
        return {};
      },
      failed: {},
    });
    return { diagnostics: [...(verdict ?? []), ...diagnostics] };
  }

  validateList(type: string, { config, includeResource, limit }: Readonly<Record<keyof ListRequest, Value>>): Reply {
    const request = () => ({
      ...this.#arguments("listResources", type, config),
      3: writeValue(includeResource, Type.bool),
      4: writeValue(limit, Type.number),
    });
    return this.#exchange({ method: "ValidateListResourceConfig", diagnostics: 1, request, ...noResult });
  }

  async list(type: string, { config, includeResource, limit }: ListRequest): Reply<{ objects: ListedObject[] }> {
    const objects: ListedObject[] = [];
    const problems: ProviderDiagnostic[] = [];
    const { diagnostics } = await this.#exchange({
      method: "ListResource",
      request: () => ({ ...this.#arguments("listResources", type, config), 3: Number(includeResource), 4: limit }),
      each: (event) => {
        const said = readDiagnostics(event, 4);
        problems.push(...said);
        if (said.some(({ severity }) => severity === "error")) return false;
        const identity = readIdentity(event.message(1), this.#resource(type));
        if (!identity && said.length > 0) return true;
        if (!identity) throw new Error("an object has no identity");
        const value = includeResource ? this.#read(type, event.message(3)) : undefined;
        // A provider may leave it to its caller to stop at the limit.
        return objects.push({ identity, displayName: event.text(2) ?? "", value }) < limit;
      },
      ...noResult,
    });
    return { objects, diagnostics: [...problems, ...diagnostics] };
  }

  async callFunction(name: string, args: readonly Value[]): Reply<FunctionResult> {
    const { parameters = [], variadic, returns = Type.dynamic } = this.#schema.functions.get(name) ?? {};
    const result = await this.#exchange<FunctionResult>({
      method: "CallFunction",
      request: () => ({
        1: name,
        2: args.map((value, at) => writeValue(value, (parameters[at] ?? variadic)?.type ?? Type.dynamic)),
      }),
      result(reply) {
        const problem = reply.message(2);
        if (!problem) return { value: readValue(reply.message(1), returns) };
        return { ...noValue(), error: { text: problem.text(1) ?? "", argument: problem.integer(2) } };
      },
      failed: noValue(),
    });
    // A caller that looks only at `error` must not take a crash for a null result.
    const [crash] = result.diagnostics;
    return crash ? { ...result, error: { text: crash.detail } } : result;
  }
}
