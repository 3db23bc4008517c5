// Paths, handled as text.
import type { Host } from "../definition.ts";

/** Removes `.`, repeated and trailing slashes, and each `..` that has a directory before it. */
function cleanPath(path: string): string {
  const isAbsolute = path.startsWith("/");
  const kept: string[] = [];
  for (const part of path.split("/")) {
    if (part === "" || part === ".") continue;
    if (part === ".." && kept.length > 0 && kept.at(-1) !== "..") kept.pop();
    else if (part !== ".." || !isAbsolute) kept.push(part);
  }
  return (isAbsolute ? "/" : "") + kept.join("/") || ".";
}

/** A drive, or a server and its share. */
const VOLUME = /^(?:[A-Za-z]:|\/\/[^/]+\/[^/]+)/;

/** One platform's rules. Results have forward slashes, which Windows takes too, unless they are said to be native. */
export class Paths {
  readonly #isWindows: boolean;

  constructor(host: Host | undefined) {
    this.#isWindows = host?.pathStyle === "windows";
  }

  slashed(path: string): string {
    return this.#isWindows ? path.replaceAll("\\", "/") : path;
  }

  native(path: string): string {
    return this.#isWindows ? path.replaceAll("/", "\\") : path;
  }

  #split(given: string): [volume: string, rest: string] {
    const path = this.slashed(given);
    const volume = (this.#isWindows && VOLUME.exec(path)?.[0]) || "";
    return [volume, path.slice(volume.length)];
  }

  clean(path: string): string {
    const [volume, rest] = this.#split(path);
    return volume.startsWith("/") && rest === "" ? volume : volume + cleanPath(rest);
  }

  join(directory: string, path: string): string {
    // Two slashes at the start would make a share of it.
    return this.clean(
      directory === ""
        ? `./${path}`
        : `${this.slashed(directory).replace(/\/$/, "")}/${this.slashed(path).replace(/^\//, "")}`,
    );
  }

  /** The last part, or the native separator if there is none. */
  base(path: string): string {
    const [, rest] = this.#split(path);
    return rest.split("/").findLast((part) => part !== "") ?? (path === "" ? "." : this.native("/"));
  }

  /** All but the last part, in native form. */
  directory(path: string): string {
    const [volume, rest] = this.#split(path);
    return this.native(this.clean(volume + rest.slice(0, rest.lastIndexOf("/") + 1)));
  }

  /** On Windows, `\a` is on the working directory's volume, and `C:a` is in that directory if it is on that drive. */
  absolute(path: string, workingDirectory: () => string): string {
    const [volume, rest] = this.#split(path);
    const isRooted = rest.startsWith("/") || volume.startsWith("/");
    if (isRooted && (volume || !this.#isWindows)) return this.clean(path);
    const here = workingDirectory();
    const [own] = this.#split(here);
    if (isRooted) return this.clean(own + rest);
    return this.join(!volume || volume.toLowerCase() === own.toLowerCase() ? here : `${volume}/`, rest);
  }
}
