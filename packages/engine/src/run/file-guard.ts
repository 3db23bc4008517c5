import type { Host } from "@terrace/functions";

/** Two independent 32-bit hashes and the length. It guards against accidents, not against forgery. */
function fingerprint(bytes: Uint8Array): string {
  let [a, b] = [0x811c9dc5, 0x9e3779b9];
  for (const byte of bytes) {
    a = Math.imul(a ^ byte, 0x01000193);
    b = Math.imul(b + byte, 0x85ebca6b) ^ (b >>> 15);
  }
  return `${bytes.length}:${(a >>> 0).toString(16)}:${(b >>> 0).toString(16)}`;
}

/** A host that notes each file it reads in `seen`, and refuses a file that differs from its entry there. */
export function guardFiles(host: Host | undefined, seen: Map<string, string>): Host | undefined {
  if (!host) return undefined;
  const guarded = (name: string, bytes: Uint8Array | undefined): Uint8Array | undefined => {
    if (!bytes) return bytes;
    const print = fingerprint(bytes);
    if ((seen.get(name) ?? print) !== print) throw new Error("the file has changed since the plan read it");
    seen.set(name, print);
    return bytes;
  };
  const readFile = (path: string) => guarded(path, host.readFile(path));
  const digestFile: Host["digestFile"] = (path, algorithm) => {
    // No path holds a null character. A plan of an earlier release has only the entry for the file's content.
    const name = `${path}\0${algorithm}`;
    if (seen.has(path) && !seen.has(name)) readFile(path);
    return guarded(name, host.digestFile?.(path, algorithm));
  };
  return {
    pathStyle: host.pathStyle,
    cwd: host.cwd,
    originalCwd: host.originalCwd,
    home: host.home,
    fileKind: (path) => host.fileKind(path),
    listDirectory: (path) => host.listDirectory(path),
    now: () => host.now(),
    digestText: (text, algorithm, notation) => host.digestText?.(text, algorithm, notation),
    readFile,
    ...(host.digestFile && { digestFile }),
  };
}
