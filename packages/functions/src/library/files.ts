import { Type, Value } from "@terrace/values";
import { textOf } from "../arguments.ts";
import { type CallContext, defineOnValues, type Host } from "../definition.ts";
import { problem } from "../error.ts";
import { toBase64, utf8Text } from "../formats/bytes.ts";
import { type Digest, digests } from "../formats/digests.ts";
import { findFiles } from "../formats/glob.ts";
import { Paths } from "../formats/paths.ts";
import { expandHome, hashOfFile, hostPath, readBytes, withHost } from "../host-access.ts";
import { define, defineOnText, Plain } from "../plain.ts";

const onPath = (summary: string, run: (path: string, context: CallContext) => string) =>
  defineOnText(summary, run, "path");

export const basename = onPath("Gives the last part of a path.", (path, { host }) => new Paths(host).base(path));
export const dirname = onPath("Gives a path without its last part.", (path, { host }) =>
  new Paths(host).directory(path),
);
export const pathexpand = onPath("Replaces a leading ~ by the home directory.", expandHome);

export const abspath = onPath("Makes a path absolute, from the working directory.", (path, context) =>
  new Paths(context.host).absolute(path, () => withHost(context, ({ cwd }) => cwd)),
);

export const file = onPath("Reads a file of UTF-8 text.", (path, context) =>
  utf8Text(readBytes(path, context), "the file, which filebase64 can read,"),
);
export const filebase64 = onPath("Reads any file, as Base64.", (path, context) => toBase64(readBytes(path, context)));

const fileHash = (digest: Digest) =>
  onPath(`Gives a file's ${digest.description}.`, (path, context) => hashOfFile(path, context, digest));

export const filemd5 = fileHash(digests.md5);
export const filesha1 = fileHash(digests.sha1);
export const filesha256 = fileHash(digests.sha256);
export const filesha512 = fileHash(digests.sha512);
export const filebase64sha256 = fileHash(digests.base64sha256);
export const filebase64sha512 = fileHash(digests.base64sha512);

function leadsThroughFile(host: Host, path: string): boolean {
  for (let end = path.indexOf("/", 1); end > 0; end = path.indexOf("/", end + 1)) {
    const kind = host.fileKind(path.slice(0, end));
    if (kind !== "directory") return kind !== undefined;
  }
  return false;
}

export const fileexists = define({
  summary: "Tells whether there is a file at a path.",
  params: [{ name: "path", type: Plain.string }],
  returns: Plain.bool,
  run(given, context) {
    const path = hostPath(given, context);
    return withHost(context, (host) => {
      const kind = host.fileKind(path);
      if (kind === "directory" || kind === "other")
        throw problem("what is at this path is not a regular file", 0, given);
      if (kind === undefined && leadsThroughFile(host, path)) throw problem("this path leads through a file", 0, given);
      return kind === "file";
    });
  },
});

export const fileset = defineOnValues({
  summary: "Lists the files under a directory that match a pattern.",
  params: [
    { name: "path", type: Type.string },
    { name: "pattern", type: Type.string },
  ],
  returns: Type.set(Type.string),
  neverNull: true,
  run([root, pattern], context) {
    const paths = withHost(context, (host) => findFiles(host, textOf(root), textOf(pattern)));
    return Value.set(
      Type.string,
      paths.map((path) => Value.string(path)),
    );
  },
});
