import type { ProviderAddress, ProviderConfig, ResourceMode } from "@terrace/addrs";
import type { ProviderSchema } from "@terrace/schema";
import type { Path, Value } from "@terrace/values";

/** An error or warning from a provider. It knows no source text, so it points at an attribute. */
export interface ProviderDiagnostic {
  readonly severity: "error" | "warning";
  readonly summary: string;
  readonly detail: string;
  readonly path?: Path | undefined;
}

/** A resource's value, with what its provider keeps beside it. */
export interface ProviderObject {
  readonly value: Value;
  /** Opaque bytes, in base64, that each call hands to the next. */
  readonly private?: string | undefined;
  readonly identity?: Value | undefined;
}

/** The result of a call. */
export type Reply<Fields = unknown> = Promise<Fields & { readonly diagnostics: readonly ProviderDiagnostic[] }>;

/** An object's attributes as a state file holds them. */
export interface StoredAttributes {
  /** JSON text. */
  readonly attributes: string;
  /** The form from before Terraform 0.12, which is sent instead if it is present. */
  readonly flatAttributes?: ReadonlyMap<string, string> | undefined;
  readonly schemaVersion: number;
}

/** An object of another resource type that a `moved` block hands over. */
export interface MoveSource extends StoredAttributes {
  readonly provider: ProviderAddress;
  readonly type: string;
  readonly private?: string | undefined;
  /** JSON text. */
  readonly identity?: string | undefined;
  readonly identitySchemaVersion?: number | undefined;
}

/** To plan a creation, the prior value is null; to plan a deletion, the other two are. */
export interface PlanRequest {
  readonly prior: ProviderObject;
  readonly proposed: Value;
  readonly config: Value;
  readonly meta?: Value | undefined;
}

/** To create, the prior value is null; to delete, the other two are. */
export interface ApplyRequest {
  readonly prior: Value;
  readonly planned: ProviderObject;
  readonly config: Value;
  readonly meta?: Value | undefined;
}

/** What keeps an ephemeral resource open. */
export interface Lease {
  readonly private?: string | undefined;
  readonly renewAt?: Date | undefined;
}

/** What a provider's function returned. With an error, the value means nothing. */
export interface FunctionResult {
  readonly value: Value;
  readonly error?: { readonly text: string; readonly argument?: number | undefined } | undefined;
}

/** A search for the existing objects of a resource type. */
export interface ListRequest {
  readonly config: Value;
  /** Asks for each whole object, beside its identity. */
  readonly includeResource: boolean;
  /** The most that are wanted. */
  readonly limit: number;
}

/** One object that a search found. */
export interface ListedObject {
  readonly identity: Value;
  readonly displayName: string;
  /** Present if it was asked for. */
  readonly value?: Value | undefined;
}

/**
 * One running provider. Marks on values that go in are ignored, and values that come out have none.
 * No method rejects: a crash or a broken reply is an error diagnostic, beside a null value.
 */
export interface Provider {
  validateProviderConfig(config: Value): Reply;
  validateResource(mode: ResourceMode, type: string, config: Value): Reply;
  /** Needed, also with an empty configuration, before all calls but validation and functions. */
  configure(config: Value): Reply;
  upgradeState(type: string, stored: StoredAttributes): Reply<{ readonly value: Value }>;
  upgradeIdentity(type: string, json: string, version: number): Reply<{ readonly identity?: Value | undefined }>;
  /** A null value without errors means that the object is gone. */
  read(type: string, prior: ProviderObject, meta?: Value): Reply<ProviderObject>;
  /** `requiresReplace` lists candidates, changed or not. `legacy` asks that breaches of the contract be tolerated. */
  plan(
    type: string,
    request: PlanRequest,
  ): Reply<ProviderObject & { readonly requiresReplace: readonly Path[]; readonly legacy: boolean }>;
  /** `lost` means that no usable reply came, so nothing is known of what happened to the object. */
  apply(
    type: string,
    request: ApplyRequest,
  ): Reply<ProviderObject & { readonly legacy: boolean; readonly lost?: boolean | undefined }>;
  /** The objects are stubs, which `read` fills in. */
  import(
    type: string,
    target: { readonly id: string } | { readonly identity: Value },
  ): Reply<{ readonly objects: readonly (ProviderObject & { readonly type: string })[] }>;
  /** The configuration that the provider suggests for an imported object. The value is null if it offers none. */
  generateConfig?(type: string, object: Value): Reply<{ readonly value: Value }>;
  moveState(type: string, source: MoveSource): Reply<ProviderObject>;
  /** `address` is that of the instance. No plugin is told it. */
  readData(type: string, config: Value, meta?: Value, address?: string): Reply<{ readonly value: Value }>;
  openEphemeral(type: string, config: Value): Reply<Lease & { readonly value: Value }>;
  renewEphemeral(type: string, privateData?: string): Reply<Lease>;
  closeEphemeral(type: string, privateData?: string): Reply;
  callFunction(name: string, args: readonly Value[]): Reply<FunctionResult>;
  validateAction?(type: string, config: Value): Reply;
  /** Lets the provider object to an invocation, whose arguments may still hold unknowns. */
  planAction?(type: string, config: Value): Reply;
  /** Runs an action to its end. A provider whose schema has actions needs this; the two above it may leave out. */
  invokeAction?(type: string, config: Value, onProgress: (message: string) => void): Reply;
  /** The last two settings are a bool and a number, and may be unknown. */
  validateList?(type: string, request: Readonly<Record<keyof ListRequest, Value>>): Reply;
  /** A provider whose schema has list resources needs this. */
  list?(type: string, request: ListRequest): Reply<{ readonly objects: readonly ListedObject[] }>;
}

/** A provider that runs in this process. */
export interface InProcessProvider {
  readonly schema: ProviderSchema;
  readonly provider: Provider;
}

/** Where the engine gets providers. A provider that is not installed or does not start rejects with `DiagnosticError`. */
export interface ProviderPool {
  schema(address: ProviderAddress): Promise<ProviderSchema>;
  /** Any running process, for validation and functions. Call it early, so that the start overlaps other work. */
  shared(address: ProviderAddress): Promise<Provider>;
  /** One that is not yet configured, for one configuration. The first is the shared one. `purpose` says which, and what it will be given. */
  open(
    address: ProviderAddress,
    purpose?: { readonly config: ProviderConfig; readonly settings: Value },
  ): Promise<Provider>;
  /** Asks the calls in flight to end. */
  stop(): Promise<void>;
  /** Ends all processes. Later calls start new ones. */
  close(): Promise<void>;
}
