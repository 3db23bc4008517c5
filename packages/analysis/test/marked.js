import { filesInMemory, Workspace } from "../src/index.ts";

/** A workspace of files, one of which has `‸` where the cursor is. */
export function marked(given, options = {}) {
  const files = typeof given === "string" ? { "main.tf": given } : given;
  const [path, text] = Object.entries(files).find(([, text]) => text.includes("‸")) ?? Object.entries(files)[0];
  const plain = { ...files, [path]: text.replace("‸", "") };
  const workspace = new Workspace({ files: filesInMemory(plain), ...options });
  return { workspace, path, offset: text.indexOf("‸"), files: plain };
}
