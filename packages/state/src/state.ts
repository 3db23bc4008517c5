import { formatResourceInstance, type ProviderConfig, type ResourceInstance } from "@terrace/addrs";
import type { Value } from "@terrace/values";
import type { StoredPath } from "./paths.ts";

/** Fields of a state file that Terrace does not use, each as compact JSON text. They are written back as they were. */
export type ExtraFields = ReadonlyMap<string, string>;

/** One remote object, as its provider last described it. */
export interface StoredObject {
  /** Compact JSON text, as the provider's upgrade call takes it. */
  readonly attributes: string;
  /** The attributes of an object last written before Terraform 0.12. `attributes` is then empty. */
  readonly flatAttributes?: ReadonlyMap<string, string> | undefined;
  readonly schemaVersion: number;
  readonly tainted: boolean;
  readonly sensitivePaths: readonly StoredPath[];
  /** The provider's own data, in base64. */
  readonly private?: string | undefined;
  /** Resource blocks, such as `module.a.aws_vpc.main`, that must outlive this object. */
  readonly dependencies: readonly string[];
  readonly createBeforeDestroy: boolean;
  /** Compact JSON text. */
  readonly identity?: string | undefined;
  readonly identitySchemaVersion?: number | undefined;
  readonly extra?: ExtraFields | undefined;
}

/** A resource instance: its current object, and those that a replacement has not yet destroyed. */
export interface StoredInstance {
  readonly address: ResourceInstance;
  readonly provider: ProviderConfig;
  readonly current?: StoredObject | undefined;
  readonly deposed: ReadonlyMap<string, StoredObject>;
  /** Those of the resource that holds the instance. */
  readonly extra?: ExtraFields | undefined;
}

/** A root module's output. The value carries no marks. */
export interface StoredOutput {
  readonly value: Value;
  readonly sensitive: boolean;
  readonly extra?: ExtraFields | undefined;
}

/** The outcome of a condition. */
export type CheckStatus = "pass" | "fail" | "error" | "unknown";

/** How the conditions of one block fared, in each of its instances. */
export interface CheckResult {
  readonly kind: "resource" | "output" | "check" | "var";
  readonly address: string;
  readonly status: CheckStatus;
  readonly instances: readonly {
    readonly address: string;
    readonly status: CheckStatus;
    readonly problems: readonly string[];
  }[];
}

/** A mutable table of immutable entries, so that a copy is cheap. */
export class State {
  /** Tells one state's history from another's. Empty until the state is first saved. */
  lineage = "";
  serial = 0;
  checks: readonly CheckResult[] = [];
  outputs = new Map<string, StoredOutput>();
  extra: ExtraFields | undefined;
  #instances = new Map<string, StoredInstance>();

  /** By formatted address, in no particular order. */
  get instances(): ReadonlyMap<string, StoredInstance> {
    return this.#instances;
  }

  /** Adds or replaces an entry, or removes it when it has no objects. */
  put(instance: StoredInstance): void {
    const address = formatResourceInstance(instance.address);
    if (instance.current || instance.deposed.size > 0) this.#instances.set(address, instance);
    else this.#instances.delete(address);
  }

  remove(address: string): void {
    this.#instances.delete(address);
  }

  clone(): State {
    const copy = new State();
    copy.lineage = this.lineage;
    copy.serial = this.serial;
    copy.checks = this.checks;
    copy.outputs = new Map(this.outputs);
    copy.extra = this.extra;
    copy.#instances = new Map(this.#instances);
    return copy;
  }
}
