import { URI } from "vscode-uri";

/** A path of this machine as the workspace writes it. A drive's letter is in lower case, as clients differ in that. */
export const portable = (path: string, isWindows = process.platform === "win32"): string =>
  (isWindows ? path.replaceAll("\\", "/") : path).replace(
    /^\/?([A-Za-z]):(?=\/|$)/,
    (_, drive) => `${drive.toLowerCase()}:`,
  );

/** Undefined for what is no file, such as an unsaved buffer or a side of a diff. */
export function pathOf(uri: string): string | undefined {
  const { scheme, authority, path } = URI.parse(uri);
  if (scheme !== "file") return undefined;
  return (authority && authority !== "localhost" ? `//${authority}${path}` : portable(path, false)).replace(
    /(.)\/$/,
    "$1",
  );
}

export const uriOf = (path: string): string => URI.file(path).toString();
