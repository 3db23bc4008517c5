import { DiagnosticError, error } from "@terrace/diagnostics";
import { DEFAULT_HOST, normaliseHost } from "./host.ts";
import { expandRemoteUrl, joinSubdirectory, SourceProblem, splitSubdirectory } from "./remote-url.ts";

/** Where a module comes from. `subdirectory` is empty for the top of a package. */
export type ModuleSource =
  | { readonly kind: "local"; readonly path: string }
  | {
      readonly kind: "registry";
      readonly host: string;
      readonly namespace: string;
      readonly name: string;
      readonly system: string;
      readonly subdirectory: string;
    }
  | { readonly kind: "remote"; readonly url: string; readonly subdirectory: string };

/** Joins relative paths with `/`, resolving `.` and `..`. The directory itself is empty text. */
function joinRelativePaths(...paths: string[]): string {
  const kept: string[] = [];
  for (const part of paths.join("/").split("/")) {
    if (part === ".." && kept.length > 0 && kept.at(-1) !== "..") kept.pop();
    else if (part !== "" && part !== ".") kept.push(part);
  }
  return kept.join("/");
}

function localSource(text: string): ModuleSource {
  const path = joinRelativePaths(text.replaceAll("\\", "/"));
  return { kind: "local", path: path === ".." ? "../" : path.startsWith("../") ? path : `./${path}` };
}

function insidePackage(...paths: string[]): string {
  const path = joinRelativePaths(...paths);
  if (path.split("/")[0] === "..") throw new SourceProblem("Its subdirectory leads out of the module's package.");
  return path;
}

const REGISTRY_NAME = /^[0-9A-Za-z](?:[\w-]{0,62}[0-9A-Za-z])?$/;

function registrySource(address: string, subdirectory: string): ModuleSource | undefined {
  const [system = "", name = "", namespace = "", givenHost = DEFAULT_HOST, ...more] = address.split("/").reverse();
  const host = normaliseHost(givenHost);
  if (more.length > 0 || !host?.includes(".") || host === "github.com" || host === "bitbucket.org") return undefined;
  if (!REGISTRY_NAME.test(namespace) || !REGISTRY_NAME.test(name) || !/^[0-9a-z]{1,64}$/.test(system)) return undefined;
  return { kind: "registry", host, namespace, name, system, subdirectory: insidePackage(subdirectory) };
}

function remoteSource(address: string, subdirectory: string): ModuleSource {
  const [url, outer] = splitSubdirectory(expandRemoteUrl(address));
  return { kind: "remote", url, subdirectory: insidePackage(outer, subdirectory) };
}

/** Reads and normalises a module's `source`. Throws `DiagnosticError`. */
export function parseModuleSource(text: string): ModuleSource {
  if (/^\.\.?[/\\]/.test(text)) return localSource(text);
  try {
    if (text === "") throw new SourceProblem("It is empty.");
    const [address, subdirectory] = splitSubdirectory(text);
    return registrySource(address, subdirectory) ?? remoteSource(address, subdirectory);
  } catch (thrown) {
    if (!(thrown instanceof SourceProblem)) throw thrown;
    throw new DiagnosticError(error("Invalid module source address", `This source cannot be used. ${thrown.message}`));
  }
}

/** The normal form, as `modules.json` holds it. */
export function formatModuleSource(source: ModuleSource): string {
  if (source.kind === "local") return source.path;
  const address =
    source.kind === "remote" ? source.url : `${source.host}/${source.namespace}/${source.name}/${source.system}`;
  return joinSubdirectory(address, source.subdirectory);
}
