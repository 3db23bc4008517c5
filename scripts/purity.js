/** The only code that may use Node, and how others import it. Everything else is pure, and runs in a browser. */
export const NODE_ONLY = [
  { folder: "packages/providers/src/node", specifier: "@terrace/providers/node" },
  { folder: "packages/system", specifier: "@terrace/system" },
  { folder: "packages/project", specifier: "@terrace/project" },
  { folder: "packages/download", specifier: "@terrace/download" },
  { folder: "packages/aws", specifier: "@terrace/aws" },
  { folder: "packages/google", specifier: "@terrace/google" },
  { folder: "packages/module-installer", specifier: "@terrace/module-installer" },
  { folder: "packages/backends", specifier: "@terrace/backends" },
  { folder: "packages/encryption", specifier: "@terrace/encryption" },
  { folder: "packages/vitest", specifier: "@terrace/vitest" },
  { folder: "packages/hcl2json", specifier: "@terrace/hcl2json" },
  { folder: "packages/ssh", specifier: "@terrace/ssh" },
  { folder: "packages/language-server", specifier: "@terrace/language-server" },
  { folder: "apps/vscode", specifier: "terrace-vscode" },
  { folder: "apps/cli", specifier: "@terrace/cli" },
];

export const isWithin = (path, folder) => path === folder || path.startsWith(`${folder}/`);
export const isPure = (path) => !NODE_ONLY.some(({ folder }) => isWithin(path, folder));
