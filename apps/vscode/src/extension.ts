import { window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

/** By name, as another extension may have given these files another language. */
const FILES = [
  "**/*.{tf,tofu,tfvars}",
  "**/*.{tf,tofu,tfvars}.json",
  "**/*.{tftest,tofutest,tfmock,tofumock}.{hcl,json}",
];

let client: LanguageClient | undefined;

export async function activate(): Promise<void> {
  const settings = workspace.getConfiguration("terrace");
  const path = settings.get<string>("path") || "terrace";
  // npm installs a command on Windows as a batch file, which only the shell can start.
  const shell = process.platform === "win32" && !/\.exe$/i.test(path);
  client = new LanguageClient(
    "terrace",
    "Terrace",
    { command: shell ? `"${path}"` : path, args: ["lsp"], options: { shell } },
    {
      documentSelector: FILES.map((pattern) => ({ scheme: "file", pattern })),
      initializationOptions: { root: settings.get("root"), variableFile: settings.get("variableFile") },
      synchronize: { configurationSection: "terrace" },
      middleware: {
        // From the command palette, a command is about the file in view.
        executeCommand: (command, given, next) =>
          next(command, given.length > 0 ? given : [window.activeTextEditor?.document.uri.toString()]),
      },
    },
  );
  await client.start().catch(() => {
    void window.showErrorMessage("Terrace did not start. Install it, or give its path in the setting terrace.path.");
  });
}

export const deactivate = (): Promise<void> | undefined => (client?.isRunning() ? client.stop() : undefined);
