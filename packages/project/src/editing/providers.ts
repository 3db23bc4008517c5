import { existsSync } from "node:fs";
import { BUILT_IN_PROVIDER, type ProviderAddress } from "@terrace/addrs";
import type { ModuleTree } from "@terrace/config";
import type { Diagnostic } from "@terrace/diagnostics";
import { builtInProvider, type Provider, type ProviderPool } from "@terrace/providers";
import {
  checkLocks,
  LOCK_FILE,
  type Locks,
  locksFor,
  pluginPool,
  readCliConfig,
  readLockFile,
} from "@terrace/providers/node";
import type { ProviderSchema } from "@terrace/schema";
import type { Session } from "../call/session.ts";
import { withoutOverridden } from "../providers/overrides.ts";
import { requiredPlugins } from "../providers/requirements.ts";

/** A provider can take hundreds of megabytes, and an editor stays open for days. */
const IDLE_MS = 5 * 60_000;

/** A folder's locked providers, for validation only: there is no way to configure one, or to read a remote state. */
export class IdleProviders {
  readonly #session: Session;
  readonly #locks: Locks;
  readonly #overrides: ReadonlyMap<ProviderAddress, string>;
  readonly #pool: ProviderPool;
  readonly #schemas = new Map<ProviderAddress, Promise<ProviderSchema>>();
  /** Why a provider that is locked has no schema. */
  readonly #failures = new Map<ProviderAddress, readonly Diagnostic[]>();
  #idle: NodeJS.Timeout | undefined;
  #isClosed = false;

  /** Throws if the lock file or the CLI configuration cannot be read. */
  constructor(session: Session) {
    const { dataDirectory, surroundings } = session;
    const { workingDirectory, environment } = surroundings;
    this.#session = session;
    this.#overrides = readCliConfig(environment, { workingDirectory }).overrides;
    this.#locks = readLockFile(LOCK_FILE, { workingDirectory });
    const [locks, overrides] = [this.#locks, this.#overrides];
    this.#pool = pluginPool({
      dataDirectory,
      locks,
      overrides,
      builtIn: builtInProvider(),
      onLogLine() {},
      ...surroundings,
    });
  }

  /** A failure is kept too, as finding it may have taken the hash of a large package. */
  schema(address: ProviderAddress): Promise<ProviderSchema> {
    let schema = this.#schemas.get(address);
    if (!schema) {
      schema = this.#used(this.#pool.schema(address)).catch((thrown) => {
        this.#failures.set(address, this.#session.diagnosticsOf(thrown));
        throw thrown;
      });
      this.#schemas.set(address, schema);
    }
    return schema;
  }

  shared(address: ProviderAddress): Promise<Provider> {
    return address === BUILT_IN_PROVIDER ? this.#pool.shared(address) : this.#used(this.#pool.shared(address));
  }

  /** Ends the processes, after a crash for one. The next call starts another. */
  restart(): Promise<void> {
    return this.#pool.close();
  }

  /** What is wrong with those of a tree's providers that are locked. That one is not locked yet is no fault in an editor. */
  faultsIn(tree: ModuleTree): Diagnostic[] {
    const { remaining } = withoutOverridden(this.#session, this.#overrides, requiredPlugins(tree));
    const locked = new Map([...remaining].filter(([address]) => locksFor(this.#locks, address).length > 0));
    const isInitialised = existsSync(this.#session.onDisk(`${this.#session.dataDirectory}/providers`));
    const failures = isInitialised ? [...locked.keys()].flatMap((address) => this.#failures.get(address) ?? []) : [];
    return [...checkLocks(this.#locks, locked), ...failures];
  }

  close(): Promise<void> {
    this.#isClosed = true;
    clearTimeout(this.#idle);
    return this.#pool.close();
  }

  /** Work that was under way at `close` may still start a process, which then ends at once. */
  #used<T>(call: Promise<T>): Promise<T> {
    clearTimeout(this.#idle);
    return call.finally(() => {
      clearTimeout(this.#idle);
      this.#idle = setTimeout(() => void this.#pool.close(), this.#isClosed ? 0 : IDLE_MS).unref();
    });
  }
}
