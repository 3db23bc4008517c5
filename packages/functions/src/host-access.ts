import { messageOf } from "@terrace/diagnostics";
import type { CallContext, Host } from "./definition.ts";
import { FunctionError, problem } from "./error.ts";
import type { Digest } from "./formats/digests.ts";
import { Paths } from "./formats/paths.ts";

/** Runs `use` on the host, and turns what the host throws into the error of a call. */
export function withHost<T>({ host }: CallContext, use: (host: Host) => T): T {
  if (!host) throw problem("this function needs the file system, which is not available here");
  try {
    return use(host);
  } catch (error) {
    if (error instanceof FunctionError) throw error;
    throw new FunctionError(`the path cannot be read: ${messageOf(error)}`, 0, "the path cannot be read");
  }
}

/** Replaces a leading `~` by the home directory. */
export function expandHome(path: string, { host }: CallContext): string {
  if (!path.startsWith("~")) return path;
  if (!/^~(?:$|[/\\])/.test(path)) throw problem("only your own home directory can be written with ~", 0, path);
  if (host?.home === undefined) throw problem("the home directory is not known", 0);
  const paths = new Paths(host);
  return paths.native(paths.join(host.home, path.slice(1)));
}

/** The path to give the host for one that the user wrote. */
export function hostPath(path: string, context: CallContext): string {
  return new Paths(context.host).clean(expandHome(path, context));
}

function fromFile(
  path: string,
  context: CallContext,
  read: (host: Host, path: string) => Uint8Array | undefined,
): Uint8Array {
  const bytes = withHost(context, (host) => read(host, hostPath(path, context)));
  if (!bytes) throw problem("the file must exist before the run starts, and there is none at this path", 0, path);
  return bytes;
}

export const readBytes = (path: string, context: CallContext): Uint8Array =>
  fromFile(path, context, (host, at) => host.readFile(at));

export const hashOfFile = (path: string, context: CallContext, { algorithm, of, write }: Digest): string =>
  context.host?.digestFile
    ? write(fromFile(path, context, (host, at) => host.digestFile?.(at, algorithm)))
    : of(readBytes(path, context));
