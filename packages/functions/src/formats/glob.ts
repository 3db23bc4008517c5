import type { Host } from "../definition.ts";
import { problem } from "../error.ts";
import { Paths } from "./paths.ts";
import { compileRegex } from "./regex.ts";

const MOST_ALTERNATIVES = 10_000;
const invalid = (pattern: string) => problem("this is not a valid file pattern", 1, pattern);

/** The patterns that `{a,b}` stands for, innermost braces first. */
function alternatives(pattern: string): string[] {
  const done = [];
  const pending = [pattern];
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    const masked = next.replace(/\\.|\[(?:\\.|[^\]\\])*\]/gs, (literal) => "_".repeat(literal.length));
    const group = /\{[^{}]*\}/.exec(masked);
    if (!group) {
      if (masked.includes("{")) throw invalid(pattern);
      done.push(next);
      continue;
    }
    let start = group.index + 1;
    for (const { length } of group[0].slice(1, -1).split(",")) {
      pending.push(
        next.slice(0, group.index) + next.slice(start, start + length) + next.slice(group.index + group[0].length),
      );
      start += length + 1;
    }
    if (done.length + pending.length > MOST_ALTERNATIVES)
      throw problem("this goes past the limit of 10,000 alternatives in a file pattern", 1);
  }
  return done;
}

const literal = (character: string) => `\\x{${character.codePointAt(0)?.toString(16)}}`;

/** A test for one name: `*`, `?`, `[a-z]` and `[^a-z]`. Names that start with a dot are not special. */
function nameMatcher(segment: string): (name: string) => boolean {
  const source = segment.replace(
    /\[(\^?)((?:\\.|[^\]\\])+)\]|\\?./gsu,
    (piece, negation?: string, members?: string) => {
      if (members !== undefined)
        return `[${negation}${members.replace(/\\(.)|([^-])/gsu, (_, escaped?: string, plain?: string) => literal(escaped ?? plain ?? ""))}]`;
      if (piece === "[" || piece === "\\") throw invalid(segment);
      return piece === "*" ? ".*" : piece === "?" ? "." : literal(piece.replace(/^\\/, ""));
    },
  );
  const regex = compileRegex(`(?s)^${source}$`, 1);
  return (name) => regex.searcher(name)(0) !== undefined;
}

/** The regular files that match a pattern, as paths from `root`. `**` stands for any number of directories. */
export function findFiles(host: Host, root: string, pattern: string): string[] {
  const found: string[] = [];
  const paths = new Paths(host);
  const kindOf = (path: string) => host.fileKind(paths.join(root, path));

  function visit(path: string, segments: readonly string[]): void {
    const [segment, ...rest] = segments;
    if (segment === undefined) {
      if (kindOf(path) === "file") found.push(path);
      return;
    }
    if (kindOf(path) !== "directory") return;
    if (!/[*?[\\]/.test(segment)) {
      visit(paths.join(path, segment), rest);
      return;
    }
    const names = host.listDirectory(paths.join(root, path));
    if (segment === "**") {
      visit(path, rest.length === 0 ? ["*"] : rest);
      for (const name of names) visit(paths.join(path, name), segments);
    } else {
      for (const name of names.filter(nameMatcher(segment))) visit(paths.join(path, name), rest);
    }
  }

  for (const alternative of alternatives(paths.slashed(pattern)))
    visit(".", paths.clean(`./${alternative}`).split("/"));
  return found;
}
