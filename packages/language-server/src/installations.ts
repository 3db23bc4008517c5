import type { Installed, loadInstalled } from "@terrace/project/internal";
import { portable } from "./addresses.ts";
import { type Disk, deepStampOf } from "./disk.ts";

type Open = Awaited<ReturnType<typeof loadInstalled>>["openInstalled"];

const stampOf = ({ madeFrom }: Installed): string => madeFrom.map((path) => deepStampOf(path)).join("\n");

/** What `init` has installed for each root module, kept until it changes on the disk. */
export class Installations {
  readonly #open: (root: string) => Installed;
  readonly #byRoot = new Map<string, { readonly installed: Installed; readonly stamp: string }>();

  constructor(open: Open, environment: Readonly<Record<string, string | undefined>>, disk: Disk) {
    this.#open = (workingDirectory) => open({ workingDirectory, environment }, (path) => disk.note(portable(path)));
  }

  of(root: string): Installed {
    const known = this.#byRoot.get(root);
    if (known) return known.installed;
    const installed = this.#open(root);
    this.#byRoot.set(root, { installed, stamp: stampOf(installed) });
    return installed;
  }

  /** Closes those that have changed, and gives whether there were any. */
  dropChanged(): boolean {
    const changed = [...this.#byRoot].filter(([, { installed, stamp }]) => stampOf(installed) !== stamp);
    for (const [root, { installed }] of changed) {
      this.#byRoot.delete(root);
      void installed.close();
    }
    return changed.length > 0;
  }

  async close(): Promise<void> {
    const all = [...this.#byRoot.values()];
    this.#byRoot.clear();
    await Promise.all(all.map(({ installed }) => installed.close()));
  }
}
