import type { Command } from "../command.ts";

export type CommandEntry = { readonly summary: string } & (
  | { readonly load: () => Promise<Command> }
  | { readonly commands: CommandTable }
);

export type CommandTable = Readonly<Record<string, CommandEntry>>;

/** A command's code is loaded only when it runs, which keeps the start quick. */
export const commands: CommandTable = {
  version: {
    summary: "Show the versions of Terrace, the language and the providers.",
    load: async () => (await import("./version.ts")).version,
  },
};

/** Terraform's commands that Terrace does not have. They are refused by name. */
export const unsupportedCommands: readonly string[] = [
  "fmt",
  "force-unlock",
  "get",
  "graph",
  "import",
  "login",
  "logout",
  "metadata",
  "modules",
  "providers",
  "query",
  "stacks",
  "state identities",
  "state mv",
  "state pull",
  "state push",
  "state replace-provider",
  "state rm",
  "taint",
  "test",
  "untaint",
];
