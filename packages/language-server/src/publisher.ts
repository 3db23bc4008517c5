import type { Problem } from "@terrace/analysis";
import { messageOf } from "@terrace/diagnostics";
import { type Diagnostic, DiagnosticSeverity } from "vscode-languageserver";
import type { Session } from "./session.ts";

/** Long enough for the changes that are already on their way to arrive. */
const PAUSE_MS = 5;
/** After this, what is known without the providers is shown, while one starts. */
const PATIENCE_MS = 300;

/** Keeps the client's diagnostics those of the root modules of all open files. */
export class Publisher {
  readonly #session: Session;
  /** By path, what the client has. */
  readonly #sent = new Map<string, { readonly uri: string; readonly content: string }>();
  #timer: NodeJS.Timeout | undefined;
  #running = Promise.resolve();
  #isStopped = false;

  constructor(session: Session) {
    this.#session = session;
  }

  schedule(): void {
    clearTimeout(this.#timer);
    if (!this.#isStopped) this.#timer = setTimeout(() => void this.#run(), PAUSE_MS);
  }

  stop(): void {
    this.#isStopped = true;
    clearTimeout(this.#timer);
  }

  async #run(): Promise<void> {
    const { version, connection, client } = this.#session;
    let isDone = false;
    const isWanted = (): boolean => version === this.#session.version && !isDone && !this.#isStopped;
    const publish = async (quick: boolean): Promise<void> => {
      try {
        const found = await this.#find(quick, isWanted);
        if (!isWanted()) return;
        isDone = !quick;
        this.#send(found);
      } catch (thrown) {
        if (isWanted()) connection.console.error(`This is a bug in Terrace: ${messageOf(thrown)}`);
      }
    };
    const impatience = setTimeout(() => void publish(true), PATIENCE_MS);
    // Keystrokes that come while a provider is slow would each be checked in full once it answers.
    this.#running = this.#running.then(() => publish(false));
    await this.#running;
    clearTimeout(impatience);
    // A value may come from any other file, and a client asks again only about the one that was edited.
    if (version === this.#session.version && !this.#isStopped && client.workspace?.inlayHint?.refreshSupport)
      connection.languages.inlayHint.refresh().catch(() => {});
  }

  /** By path. A problem that has no place is shown at the top of its root's open files. */
  async #find(quick: boolean, isWanted: () => boolean): Promise<Map<string, Problem[]>> {
    const { workspace, open } = this.#session;
    const found = new Map<string, Problem[]>(Array.from(open.keys(), (path) => [path, []]));
    for (const path of [...open.keys()]) {
      if (!isWanted()) break;
      for (const problem of await workspace.diagnostics(path, { quick })) {
        const at = problem.place?.path ?? path;
        found
          .set(at, found.get(at) ?? [])
          .get(at)
          ?.push(problem);
      }
    }
    return found;
  }

  #send(found: ReadonlyMap<string, readonly Problem[]>): void {
    const { connection, open } = this.#session;
    const texts = this.#session.texts();
    const publish = (uri: string, diagnostics: Diagnostic[], version?: number): void =>
      void connection.sendDiagnostics({ uri, version, diagnostics }).catch(() => {});
    for (const [path, { uri }] of this.#sent) {
      if (found.has(path) && texts.at(path).uri === uri) continue;
      this.#sent.delete(path);
      publish(uri, []);
    }
    for (const [path, problems] of found) {
      const diagnosticOf = ({
        severity,
        summary,
        detail,
        place = { path, start: 0, end: 0 },
      }: Problem): Diagnostic => ({
        range: texts.range(path, place),
        severity: severity === "error" ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
        source: "terrace",
        message: detail ? `${summary}: ${detail}` : summary,
      });
      // Each open file of a root gives the same, and so may two roots that share a module.
      const diagnostics = [...new Map(problems.map(diagnosticOf).map((one) => [JSON.stringify(one), one])).values()];
      const [{ uri }, version] = [texts.at(path), open.get(path)?.version];
      const content = JSON.stringify([version, diagnostics]);
      if (this.#sent.get(path)?.content !== content) publish(uri, diagnostics, version);
      this.#sent.set(path, { uri, content });
    }
  }
}
