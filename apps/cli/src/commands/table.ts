import type { Command } from "../command.ts";

export type CommandEntry = { readonly summary: string } & (
  | { readonly load: () => Promise<Command> }
  | { readonly commands: CommandTable /** Runs if no subcommand is named. */; readonly alone?: () => Promise<Command> }
);

export type CommandTable = Readonly<Record<string, CommandEntry>>;

/** A command's code is loaded only when it runs, which keeps the start quick. */
export const commands: CommandTable = {
  init: {
    summary: "Install modules and providers, and set up the backend.",
    load: async () => (await import("./init.ts")).init,
  },
  validate: {
    summary: "Check the configuration for errors.",
    load: async () => (await import("./validate.ts")).validate,
  },
  test: {
    summary: "Run the module's test files.",
    load: async () => (await import("./test.ts")).test,
  },
  plan: {
    summary: "Show what it would take to match the configuration.",
    load: async () => (await import("./plan.ts")).plan,
  },
  apply: {
    summary: "Create, change and destroy objects to match the configuration.",
    load: async () => (await import("./apply.ts")).apply,
  },
  destroy: {
    summary: "Destroy every object in the state.",
    load: async () => (await import("./apply.ts")).destroy,
  },
  compare: {
    summary: "Plan with Terrace and with Terraform or OpenTofu, and show where they differ.",
    load: async () => (await import("./compare.ts")).compare,
  },
  explain: {
    summary: "Say why a value is unknown, or why an instance changes.",
    load: async () => (await import("./explain.ts")).explain,
  },
  graph: {
    summary: "Print how the resources depend on each other, as DOT or Mermaid.",
    load: async () => (await import("./graph.ts")).graph,
  },
  show: {
    summary: "Show the state, or a saved plan or state file.",
    load: async () => (await import("./show.ts")).show,
  },
  output: {
    summary: "Show the root module's outputs.",
    load: async () => (await import("./output.ts")).output,
  },
  console: {
    summary: "Evaluate expressions against the configuration and the state.",
    load: async () => (await import("./console.ts")).consoleCommand,
  },
  lsp: {
    summary: "Serve an editor: diagnostics, completion and evaluated values.",
    load: async () => (await import("./lsp.ts")).lsp,
  },
  refresh: {
    summary: "Bring the state up to date with the real objects.",
    load: async () => (await import("./apply.ts")).refresh,
  },
  import: {
    summary: "Bring an existing object under a declared resource.",
    load: async () => (await import("./import.ts")).importCommand,
  },
  query: {
    summary: "Search for existing objects, and write a configuration that imports them.",
    load: async () => (await import("./query.ts")).query,
  },
  taint: {
    summary: "Mark an object for replacement.",
    load: async () => (await import("./taint.ts")).taint,
  },
  untaint: {
    summary: "Take back the mark for replacement.",
    load: async () => (await import("./taint.ts")).untaint,
  },
  fmt: {
    summary: "Put configuration files into the standard format.",
    load: async () => (await import("./fmt.ts")).fmt,
  },
  inspect: {
    summary: "Evaluate the configuration without providers.",
    load: async () => (await import("./inspect.ts")).inspect,
  },
  metadata: {
    summary: "Describe the language, for editors and other tools.",
    commands: {
      functions: {
        summary: "Print the signature of every function.",
        load: async () => (await import("./metadata.ts")).functions,
      },
    },
  },
  get: {
    summary: "Install the modules only.",
    load: async () => (await import("./get.ts")).get,
  },
  modules: {
    summary: "List the module calls, with their sources and versions.",
    load: async () => (await import("./modules.ts")).modules,
  },
  providers: {
    summary: "Show which providers each module needs, and work with them.",
    alone: async () => (await import("./providers/tree.ts")).tree,
    commands: {
      lock: {
        summary: "Add the checksums of several platforms to the lock file.",
        load: async () => (await import("./providers/packages.ts")).lock,
      },
      mirror: {
        summary: "Download the providers into a folder that can serve as a mirror.",
        load: async () => (await import("./providers/packages.ts")).mirror,
      },
      schema: {
        summary: "Print the providers' schemas.",
        load: async () => (await import("./providers/schema.ts")).schema,
      },
    },
  },
  state: {
    summary: "Look into the state, or edit it.",
    commands: {
      list: {
        summary: "List the resource instances in the state.",
        load: async () => (await import("./state/list.ts")).list,
      },
      identities: {
        summary: "Print the identities of the resource instances in the state.",
        load: async () => (await import("./state/list.ts")).identities,
      },
      show: {
        summary: "Show one resource instance.",
        load: async () => (await import("./state/show.ts")).show,
      },
      mv: {
        summary: "Give a module, a resource or an instance another address.",
        load: async () => (await import("./state/mv.ts")).mv,
      },
      rm: {
        summary: "Forget modules, resources or instances.",
        load: async () => (await import("./state/rm.ts")).rm,
      },
      pull: {
        summary: "Print the stored state.",
        load: async () => (await import("./state/pull.ts")).pull,
      },
      push: {
        summary: "Store a state file.",
        load: async () => (await import("./state/push.ts")).push,
      },
      "replace-provider": {
        summary: "Give one provider's resources to another.",
        load: async () => (await import("./state/replace-provider.ts")).replaceProvider,
      },
    },
  },
  "force-unlock": {
    summary: "Release a lock that a run left behind.",
    load: async () => (await import("./force-unlock.ts")).forceUnlock,
  },
  workspace: {
    summary: "Keep several states for one configuration.",
    commands: {
      list: {
        summary: "List the workspaces.",
        load: async () => (await import("./workspace.ts")).list,
      },
      show: {
        summary: "Print which workspace is selected.",
        load: async () => (await import("./workspace.ts")).show,
      },
      new: {
        summary: "Create a workspace and select it.",
        load: async () => (await import("./workspace.ts")).create,
      },
      select: {
        summary: "Select a workspace.",
        load: async () => (await import("./workspace.ts")).select,
      },
      delete: {
        summary: "Delete a workspace and its state.",
        load: async () => (await import("./workspace.ts")).remove,
      },
    },
  },
  login: {
    summary: "Get a token for a private registry, and keep it.",
    load: async () => (await import("./login.ts")).login,
  },
  logout: {
    summary: "Forget the token that login kept.",
    load: async () => (await import("./login.ts")).logout,
  },
  completion: {
    summary: "Print a script that makes Tab complete commands and flags in bash or zsh.",
    load: async () => (await import("./completion.ts")).completionOf(commands),
  },
  version: {
    summary: "Show the versions of Terrace, the language and the providers.",
    load: async () => (await import("./version.ts")).version,
  },
};

/** Terraform's commands that Terrace does not have. They are refused by name. */
export const unsupportedCommands: readonly string[] = ["stacks"];
