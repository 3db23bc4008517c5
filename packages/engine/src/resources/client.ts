import { formatResourceInstance, type ProviderConfig, type ResourceInstance } from "@terrace/addrs";
import type { ResourceBlock } from "@terrace/config";
import { type Diagnostic, error } from "@terrace/diagnostics";
import type { Provider, ProviderDiagnostic, ProviderObject } from "@terrace/providers";
import {
  type Breach,
  checkCompatible,
  checkPlanned,
  configurablePart,
  impliedType,
  normalizeLegacy,
  proposedNew,
  type ResourceSchema,
  withoutWriteOnly,
} from "@terrace/schema";
import { fromStoredPaths, type StoredObject } from "@terrace/state";
import {
  formatPath,
  isWhollyKnown,
  type Path,
  parseJson,
  unknownAsNull,
  unmarkDeep,
  Value,
  valueFromJson,
} from "@terrace/values";
import { locate, type Subject } from "../run/provider-diagnostics.ts";
import type { Report } from "../run/report.ts";
import { changedPaths } from "./decide.ts";
import { ignoringPaths } from "./ignore-changes.ts";
import { sensitiveIn, withSensitivity } from "./objects.ts";

/** What a client is made from. */
export interface Connection {
  readonly report: Report;
  readonly provider: Provider;
  readonly config: ProviderConfig;
  readonly schema: ResourceSchema;
  readonly address: ResourceInstance;
  readonly block: ResourceBlock | undefined;
  readonly meta?: Value | undefined;
  readonly plansDestroy: boolean;
}

/** A provider's plan for an object. */
export interface Proposal extends ProviderObject {
  readonly replacePaths: readonly Path[];
}

const UNKNOWN_LEFT: Breach = { path: [], message: "still has unknown values" };

/**
 * The calls that concern one resource instance. Values go in and come out marked, every reply is held to the
 * provider's contract, and an error halts, except in `apply`, whose result must be saved first.
 */
export class ResourceClient {
  readonly provider: Provider;
  readonly config: ProviderConfig;
  readonly schema: ResourceSchema;
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.provider = connection.provider;
    this.config = connection.config;
    this.schema = connection.schema;
    this.#connection = connection;
  }

  get absent(): ProviderObject {
    return { value: Value.null(impliedType(this.schema.block)) };
  }

  /** Reports a reply's diagnostics, and halts on an error. */
  check({ diagnostics }: { readonly diagnostics: readonly ProviderDiagnostic[] }, ...sent: Value[]): void {
    if (diagnostics.length > 0) this.#connection.report.check(locate(diagnostics, this.#subject, ...sent));
  }

  /** A stored object in the form of today's schema. */
  async upgrade(stored: StoredObject): Promise<ProviderObject> {
    const { address, report } = this.#connection;
    if (stored.schemaVersion > this.schema.version) {
      const detail = `Its state has schema version ${stored.schemaVersion}, but the installed ${this.config.provider} knows only up to ${this.schema.version}. Upgrade the provider.`;
      report.halt(this.problem("Resource instance managed by newer provider version", detail));
    }
    const reply = await this.provider.upgradeState(address.type, stored);
    this.check(reply);
    if (reply.value.kind === "null")
      report.halt(this.#breach("Invalid resource state upgrade", [{ path: [], message: "is null" }]));
    const value = this.#settled(
      normalizeLegacy(this.schema.block, reply.value),
      fromStoredPaths(stored.sensitivePaths),
    );
    return {
      value,
      private: stored.private,
      identity: stored.identity === undefined ? undefined : await this.#identity(stored),
    };
  }

  /** An object that a `moved` block hands over from another resource type. */
  async adopt(
    stored: StoredObject,
    from: { readonly type: string; readonly provider: string },
  ): Promise<ProviderObject> {
    const reply = await this.provider.moveState(this.#connection.address.type, { ...stored, ...from });
    this.check(reply);
    if (reply.value.kind === "null")
      this.#connection.report.halt(this.#breach("Invalid resource state move", [{ path: [], message: "is null" }]));
    return { value: this.#settled(reply.value, []), private: reply.private, identity: reply.identity };
  }

  /** The object as it is now. Its value is null if it is gone. */
  async read(prior: ProviderObject): Promise<ProviderObject> {
    const reply = await this.provider.read(this.#connection.address.type, prior, this.#connection.meta);
    this.check(reply, prior.value);
    const value = this.#settled(normalizeLegacy(this.schema.block, reply.value), sensitiveIn(prior.value));
    const identity = value.kind === "null" ? undefined : (reply.identity ?? prior.identity);
    return { value, private: reply.private, identity };
  }

  /** The configuration that the provider suggests for an object, if it offers one. */
  async suggestConfig(object: Value): Promise<Value | undefined> {
    const reply = await this.provider.generateConfig?.(this.#connection.address.type, object);
    if (reply) this.check(reply, object);
    return reply?.value.kind === "object" ? this.#settled(reply.value, sensitiveIn(object)) : undefined;
  }

  async readData(config: Value): Promise<Value> {
    const { address, meta } = this.#connection;
    const reply = await this.provider.readData(address.type, config, meta, formatResourceInstance(address));
    this.check(reply, config);
    if (reply.value.kind === "null")
      this.#connection.report.halt(this.#breach("Provider produced null object", [{ path: [], message: "is null" }]));
    return this.#settled(reply.value, sensitiveIn(config));
  }

  /** Plans a create or an update, honouring `ignore_changes`. */
  async propose(prior: ProviderObject, written: Value, privateData = prior.private): Promise<Proposal> {
    const { address, block, meta, report } = this.#connection;
    const schema = this.schema.block;
    const ignored = prior.value.kind === "null" ? [] : (block?.ignoreChanges ?? []);
    const marked =
      ignored === "all" ? configurablePart(schema, prior.value) : ignoringPaths(written, prior.value, ignored);
    const [before, config] = [unmarkDeep(prior.value), unmarkDeep(marked)];
    const reply = await this.provider.plan(address.type, {
      prior: { value: before, private: privateData, identity: prior.identity },
      config,
      meta,
      proposed: proposedNew(schema, before, config),
    });
    this.check(reply, marked, prior.value);
    let planned = reply.value;
    if (planned.kind !== "object")
      report.halt(this.#breach("Provider produced invalid plan", [{ path: [], message: "is absent" }]));
    if (reply.legacy) {
      // The old SDK may plan a change that the configuration did not ask for, also where changes are ignored.
      planned = withoutWriteOnly(schema, ignored === "all" ? before : ignoringPaths(planned, before, ignored));
    } else {
      const breaches = checkPlanned(schema, before, config, planned);
      if (breaches.length > 0) report.halt(this.#breach("Provider produced invalid plan", breaches));
    }
    return {
      value: withSensitivity(schema, planned, sensitiveIn(marked)),
      private: reply.private,
      identity: reply.identity,
      replacePaths: changedPaths(schema, reply.requiresReplace, before, planned),
    };
  }

  /** Lets the provider veto a deletion, and gives the private data for it. */
  async proposeDeletion(prior: ProviderObject): Promise<string | undefined> {
    const { address, meta, plansDestroy } = this.#connection;
    if (!plansDestroy) return prior.private;
    const { value: none } = this.absent;
    const reply = await this.provider.plan(address.type, { prior, proposed: none, config: none, meta });
    this.check(reply, prior.value);
    return reply.private;
  }

  /** Never halts. `object` is absent if the provider returned nothing, or no reply came. */
  async apply(
    prior: Value,
    planned: ProviderObject,
    config: Value,
  ): Promise<{ object?: ProviderObject; diagnostics: Diagnostic[] }> {
    const { address, meta } = this.#connection;
    const schema = this.schema.block;
    const reply = await this.provider.apply(address.type, { prior, planned, config, meta });
    const diagnostics = locate(reply.diagnostics, this.#subject, config, prior);
    const failed = diagnostics.some(({ severity }) => severity === "error");
    const deleting = planned.value.kind === "null";
    const inconsistent = (breaches: readonly Breach[]): void => {
      if (!failed && breaches.length > 0)
        diagnostics.push(this.#breach("Provider produced inconsistent result after apply", breaches));
    };
    if (reply.lost) {
      const detail = `No reply came, so the state cannot tell what happened to ${this.#subject.address}. Look at the real object before you apply again.`;
      return { diagnostics: [...diagnostics, this.problem("The result of a change is not known", detail)] };
    }
    if (reply.value.kind !== "object") {
      if (!deleting) inconsistent([{ path: [], message: "is absent" }]);
      return { diagnostics };
    }
    if (deleting) inconsistent([{ path: [], message: "is still there after its deletion" }]);
    else if (!isWhollyKnown(reply.value)) inconsistent([UNKNOWN_LEFT]);
    else if (!reply.legacy) inconsistent(checkCompatible(schema, unmarkDeep(planned.value), reply.value));
    const known = withoutWriteOnly(schema, unknownAsNull(reply.value));
    const value = withSensitivity(schema, known, sensitiveIn(deleting ? prior : planned.value));
    return {
      object: { value, private: reply.private, identity: reply.identity && unknownAsNull(reply.identity) },
      diagnostics,
    };
  }

  /** An error about this instance. */
  problem(summary: string, detail: string): Diagnostic {
    return { ...error(summary, detail, this.#connection.block?.range), address: this.#subject.address };
  }

  get #subject(): Subject {
    const { address, block } = this.#connection;
    return { address: formatResourceInstance(address), block, schema: this.schema.block };
  }

  #breach(summary: string, breaches: readonly Breach[]): Diagnostic {
    const detail = `The provider ${this.config.provider} broke its contract for ${this.#subject.address}:\n\n${listBreaches(breaches)}\n\nPlease report this to the provider's authors.`;
    return this.problem(summary, detail);
  }

  /** A value that describes a real object, so it must be wholly known. */
  #settled(value: Value, sensitive: readonly Path[]): Value {
    if (value.kind === "null") return this.absent.value;
    if (!isWhollyKnown(value))
      this.#connection.report.halt(this.#breach("Provider produced invalid object", [UNKNOWN_LEFT]));
    const schema = this.schema.block;
    return withSensitivity(schema, withoutWriteOnly(schema, value), sensitive);
  }

  async #identity({ identity = "null", identitySchemaVersion = 0 }: StoredObject): Promise<Value | undefined> {
    const schema = this.schema.identity;
    if (!schema) return undefined;
    if (identitySchemaVersion === schema.version) return valueFromJson(parseJson(identity), schema.type);
    const reply = await this.provider.upgradeIdentity(this.#connection.address.type, identity, identitySchemaVersion);
    this.check(reply);
    return reply.identity;
  }
}

export const listBreaches = (breaches: readonly Breach[]): string =>
  breaches.map(({ path, message }) => `  ${formatPath(path).replace(/^\./, "") || "the object"} ${message}`).join("\n");
