import type { ProviderAddress } from "@terrace/addrs";
import { isMockedThroughout } from "@terrace/config/internal";
import { builtInProvider, type ProviderPool } from "@terrace/providers";
import { warmPool } from "@terrace/providers/internal";
import type { Session } from "../call/session.ts";
import { installedProviders } from "../providers/installed.ts";
import { remoteStateReader } from "../state/remote-state.ts";
import type { Suite } from "./suite.ts";

/** Past this many configured processes, they are ended between files. */
const MOST_KEPT = 8;

/** The providers of a whole call, which stay running from one run, file and round to the next. */
export class TestProviders {
  readonly #session: Session;
  readonly #forget: () => void;
  #pool: ReturnType<typeof warmPool> | undefined;
  #locked: string | undefined;
  #isCleaning = false;

  constructor(session: Session) {
    this.#session = session;
    this.#forget = session.interrupts.on({
      stop: () => (this.#isCleaning ? undefined : this.#pool?.stop()),
      abandon: () => this.#pool?.close(),
    });
  }

  get pool(): ProviderPool {
    if (!this.#pool) throw new Error("The providers have not been chosen.");
    return this.#pool;
  }

  /** Checks the lock file against a suite. The running processes stay if it still chooses the same providers. */
  async choose({ files, whole: tree }: Suite): Promise<void> {
    const builtIn = builtInProvider({ readRemoteState: remoteStateReader(this.#session) });
    const staysUnconfigured = (address: ProviderAddress) => isMockedThroughout(address, files, tree);
    const { pool, locked, warnings } = await installedProviders(this.#session, { tree, builtIn, staysUnconfigured });
    this.#session.report(warnings);
    const choice = JSON.stringify([...locked]);
    // A provider under development has no lock, and may have been built again.
    if (choice === this.#locked && warnings.length === 0) return;
    await this.#pool?.close();
    const { log } = this.#session;
    const watched = log && (await import("../log/watch.ts")).watchedPool(log, pool);
    [this.#pool, this.#locked] = [warmPool(watched ?? pool), choice];
  }

  /** Does a cleanup, which no interrupt stops. Processes that were told to stop, or that may have crashed, are replaced. */
  async cleaning<T>(afterTrouble: boolean, work: () => Promise<T>): Promise<T> {
    this.#isCleaning = true;
    try {
      if (afterTrouble || this.#session.interrupts.interrupted) await this.#pool?.close();
      return await work();
    } finally {
      if ((this.#pool?.size ?? 0) > MOST_KEPT) await this.#pool?.close();
      this.#isCleaning = false;
    }
  }

  async close(): Promise<void> {
    await this.#pool?.close();
    this.#forget();
  }
}
