import { type Completions, type Hover, type InlayHint, type Problem, Workspace } from "@terrace/analysis";
import type { Files } from "../work.ts";
import { clipped, clippedProblems } from "./limits.ts";

const MOST_HINTS = 500;

const workspace = new Workspace({ root: "." });
let known: Files = new Map();

function holding(files: Files): Workspace {
  for (const path of known.keys()) if (!files.has(path)) workspace.close(path);
  for (const [path, text] of files) if (known.get(path) !== text) workspace.setText(path, text);
  known = files;
  return workspace;
}

/** The editor's questions, which have the language server's answers. */
export const editing = {
  async problems(files: Files): Promise<Problem[]> {
    const current = holding(files);
    const roots = new Map<string, string>();
    for (const path of files.keys())
      if (/\.(?:tf|tofu)(?:\.json)?$/.test(path)) roots.set(await current.rootOf(path), path);
    const found: Problem[][] = [];
    for (const path of roots.values()) found.push(await current.diagnostics(path));
    return clippedProblems(found.flat());
  },

  completions: (files: Files, path: string, offset: number): Promise<Completions> =>
    holding(files).completions(path, offset),

  async hover(files: Files, path: string, offset: number): Promise<Hover | undefined> {
    const hover = await holding(files).hover(path, offset);
    return hover && { ...hover, parts: hover.parts.map(({ kind, text }) => ({ kind, text: clipped(text) })) };
  },

  async hints(files: Files, path: string): Promise<InlayHint[]> {
    return (await holding(files).inlayHints(path)).slice(0, MOST_HINTS);
  },

  format: (files: Files, path: string): string | undefined => holding(files).format(path),
};
