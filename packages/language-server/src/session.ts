import { Workspace } from "@terrace/analysis";
import type { ClientCapabilities, Connection } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import type { Disk } from "./disk.ts";
import type { Installations } from "./installations.ts";
import { Texts } from "./texts.ts";

/** What the server knows of one client. */
export class Session {
  readonly connection: Connection;
  readonly workspace: Workspace;
  /** By path, the one that was last edited last. */
  readonly open = new Map<string, TextDocument>();
  client: ClientCapabilities = {};
  folders: readonly string[] = [];
  /** Counts all changes, and `edits` those of open texts. An answer that began before one has offsets in a text that is gone. */
  version = 0;
  edits = 0;
  onChange: () => void = () => {};
  readonly #disk: Disk;
  readonly #installations: Installations;

  constructor(connection: Connection, disk: Disk, installations: Installations) {
    this.connection = connection;
    this.#disk = disk;
    this.#installations = installations;
    this.workspace = new Workspace({ files: disk, folders: [], installation: (root) => installations.of(root) });
  }

  /** To be called after the workspace was told of a change. */
  changed(): void {
    this.version++;
    this.onChange();
  }

  edited(): void {
    this.edits++;
    this.changed();
  }

  lookAtDisk(): void {
    const paths = this.#disk.changes();
    if (!this.#installations.dropChanged() && paths.length === 0) return;
    this.workspace.refresh(paths);
    this.changed();
  }

  texts(): Texts {
    return new Texts(this.workspace, this.open);
  }
}
