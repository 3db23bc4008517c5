import { loadInstalled } from "@terrace/project/internal";
import {
  CodeActionKind,
  createConnection,
  type ServerCapabilities,
  TextDocumentSyncKind,
  TextDocuments,
} from "vscode-languageserver";
import { createProtocolConnection } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { pathOf } from "./addresses.ts";
import { answerChoices, applySettings, CHOOSE_COMMAND } from "./choices.ts";
import { Disk } from "./disk.ts";
import { answerEditing } from "./editing.ts";
import { Installations } from "./installations.ts";
import { Publisher } from "./publisher.ts";
import { answerReading } from "./reading.ts";
import { Session } from "./session.ts";

/** Where a server speaks, and what it runs providers with. */
export interface ServerOptions {
  readonly input: NodeJS.ReadableStream;
  /** Nothing else may write to it. */
  readonly output: NodeJS.WritableStream;
  /** As for a project: `TF_VAR_`, `TF_DATA_DIR`, `TF_WORKSPACE` and the rest. */
  readonly environment: Readonly<Record<string, string | undefined>>;
  /** What the client is told. */
  readonly version?: string | undefined;
}

const CAPABILITIES: ServerCapabilities = {
  positionEncoding: "utf-16",
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  completionProvider: { triggerCharacters: [".", '"'] },
  hoverProvider: true,
  signatureHelpProvider: { triggerCharacters: ["(", ","] },
  definitionProvider: true,
  referencesProvider: true,
  renameProvider: { prepareProvider: true },
  documentSymbolProvider: true,
  workspaceSymbolProvider: true,
  documentFormattingProvider: true,
  inlayHintProvider: true,
  codeActionProvider: { codeActionKinds: [CodeActionKind.Source] },
  executeCommandProvider: { commands: [CHOOSE_COMMAND] },
  workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
};

function followDocuments(session: Session): void {
  const { workspace, open } = session;
  const documents = new TextDocuments(TextDocument);
  documents.onDidChangeContent(({ document }) => {
    const path = pathOf(document.uri);
    if (path === undefined) return;
    open.delete(path);
    open.set(path, document);
    workspace.setText(path, document.getText());
    session.edited();
  });
  documents.onDidClose(({ document }) => {
    const path = pathOf(document.uri);
    if (path === undefined) return;
    open.delete(path);
    workspace.close(path);
    session.edited();
  });
  documents.onDidSave(() => session.lookAtDisk());
  documents.listen(session.connection);
}

function followFolders(session: Session, version: string | undefined): void {
  const { connection, workspace } = session;
  const pathsOf = (folders: readonly { uri: string }[]): string[] => folders.flatMap(({ uri }) => pathOf(uri) ?? []);
  const setFolders = (folders: readonly string[]): void => {
    session.folders = folders;
    workspace.setFolders(folders);
    session.changed();
  };
  connection.onInitialize(({ capabilities, workspaceFolders, rootUri, initializationOptions }) => {
    session.client = capabilities;
    setFolders(pathsOf(workspaceFolders ?? (rootUri ? [{ uri: rootUri }] : [])));
    applySettings(session, initializationOptions);
    return { capabilities: CAPABILITIES, serverInfo: { name: "terrace", version } };
  });
  connection.onInitialized(() => {
    if (!session.client.workspace?.workspaceFolders) return;
    connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) =>
      setFolders([...session.folders.filter((folder) => !pathsOf(removed).includes(folder)), ...pathsOf(added)]),
    );
  });
}

/**
 * Serves one client until it says `exit` or its stream ends, and then ends the providers. Gives the exit code that the protocol
 * asks for: 0 after `shutdown`, otherwise 1. It never ends the process.
 */
export async function serve({ input, output, environment, version }: ServerOptions): Promise<number> {
  const disk = new Disk();
  const installations = new Installations((await loadInstalled()).openInstalled, environment, disk);
  let exit = (_code: number): void => {};
  const exited = new Promise<number>((resolve) => {
    exit = resolve;
  });
  const watchDog = { shutdownReceived: false, initialize() {}, exit };
  const connection = createConnection((logger) => createProtocolConnection(input, output, logger), watchDog);
  // What came before the end of the stream is still being handled.
  const ended = (): void => void setTimeout(() => exit(watchDog.shutdownReceived ? 0 : 1), 100);
  input.once("end", ended).once("close", ended);

  const session = new Session(connection, disk, installations);
  const publisher = new Publisher(session);
  session.onChange = () => publisher.schedule();
  followFolders(session, version);
  followDocuments(session);
  answerReading(session);
  answerEditing(session);
  answerChoices(session);
  connection.onShutdown(() => publisher.stop());
  connection.listen();
  disk.poll(() => session.lookAtDisk());

  const code = await exited;
  disk.stop();
  publisher.stop();
  connection.dispose();
  await installations.close();
  return code;
}
