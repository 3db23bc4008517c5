import { join } from "node:path";
import { homeOf, pathIn, type Surroundings } from "@terrace/system";

/** The file that a setting names. It may hold `$NAME` and `${NAME}`, and start with `~/`. */
export function expandedPath(path: string, surroundings: Surroundings): string {
  const text = path.replace(
    /\$(?:(\w+)|\{(\w+)\})/g,
    (_, bare, braced) => surroundings.environment[bare ?? braced] ?? "",
  );
  return /^~[/\\]/.test(text) ? join(homeOf(surroundings), text.slice(2)) : pathIn(surroundings.workingDirectory, text);
}
