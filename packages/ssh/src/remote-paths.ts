import type { RemoteConnection } from "@terrace/engine";
import { failure } from "./failure.ts";

type Platform = RemoteConnection["platform"];

/** Means itself to cmd.exe and to PowerShell, either of which may be the shell. */
const PLAIN_ON_WINDOWS = /^[\w.:/\\~+-]+$/;
/** Is expanded, or ends the quotes, in one of those two shells. PowerShell takes typographic quotes for plain ones. */
const UNQUOTABLE_ON_WINDOWS = /["%!$`\u201c-\u201e]/;

/**
 * A path in the form that a remote command gets. Commands start in the user's home, so `~` becomes `.`, and any other
 * relative path starts with `./`, so that it is neither an option nor looked for on PATH.
 */
export function remotePath(path: string, platform: Platform): string {
  if (/[\0\r\n]/.test(path)) throw failure("A remote path must not hold a line break or a null character.");
  const slashed = platform === "windows" ? path.replaceAll("\\", "/") : path;
  const isAnchored = /^(?:\/|\.\.?(?:$|\/))/.test(slashed) || (platform === "windows" && /^[a-z]:/i.test(slashed));
  return isAnchored ? slashed : /^~(?:$|\/)/.test(slashed) ? `.${slashed.slice(1)}` : `./${slashed}`;
}

/** A remote path as one word of a command. Throws where Windows has no quoting that keeps it text. */
export function quoted(path: string, platform: Platform): string {
  if (platform === "unix") return `'${path.replaceAll("'", "'\\''")}'`;
  if (UNQUOTABLE_ON_WINDOWS.test(path))
    throw failure(
      "A remote folder on Windows must not hold quotes, %, !, $ or `, which its shells would act on.",
      path,
    );
  return `"${path}"`;
}

/** The command that runs a script. PowerShell would only print a quoted path, and report success. */
export function commandFor(script: string, platform: Platform): string {
  if (platform === "unix") return quoted(script, platform);
  if (!PLAIN_ON_WINDOWS.test(script))
    throw failure("A script_path on Windows may hold only letters, digits and the signs _ . : / \\ ~ + -.", script);
  // cmd.exe takes the slash of `./a` for an option.
  return script.startsWith(".") ? script.replaceAll("/", "\\") : script;
}
