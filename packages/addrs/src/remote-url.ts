/** Why a text is not a module source. The caller adds which text. */
export class SourceProblem extends Error {}

function splitQuery(text: string): [path: string, query: string] {
  const at = text.indexOf("?");
  return at < 0 ? [text, ""] : [text.slice(0, at), text.slice(at)];
}

/** Splits `package//subdirectory?query`. The query stays with the package. */
export function splitSubdirectory(text: string): [address: string, subdirectory: string] {
  const [path, query] = splitQuery(text);
  const scheme = path.indexOf("://");
  const at = path.indexOf("//", scheme < 0 ? 0 : scheme + 3);
  return at < 0 ? [text, ""] : [path.slice(0, at) + query, path.slice(at + 2)];
}

function hostedGit(text: string): string | undefined {
  if (!/^(github\.com|bitbucket\.org)\//.test(text)) return undefined;
  const [path, query] = splitQuery(text);
  const [host, owner, repository, ...inside] = path.split("/");
  if (!owner || !repository) throw new SourceProblem(`An address on ${host} has the form ${host}/owner/repository.`);
  const subdirectory = inside.length > 0 ? `//${inside.join("/")}` : "";
  return `git::https://${host}/${owner}/${repository.replace(/(\.git)?$/, ".git")}${subdirectory}${query}`;
}

function scpStyleGit(text: string): string | undefined {
  const [, host, path = ""] = /^git@([^:]+):\/?(.+)$/.exec(text) ?? [];
  if (!host) return undefined;
  const [repository, query] = splitQuery(path);
  const parameters = new URLSearchParams(query);
  parameters.sort();
  return `git::ssh://git@${host}/${repository}${query && `?${parameters}`}`;
}

function googleStorage(text: string): string | undefined {
  const [, path] = /^[^/]*\.googleapis\.com\/[^/]+\/(.+)$/.exec(text) ?? [];
  return path && `gcs::https://www.googleapis.com/storage/${path}`;
}

function amazonStorage(text: string): string | undefined {
  const [, host, key] = /^([^/]+)\.amazonaws\.com\/(.*)$/.exec(text) ?? [];
  if (!host) return undefined;
  const [first, second, third, ...more] = host.split(".");
  if (second === undefined) return `s3::https://${first}.amazonaws.com/${key}`;
  if (third === undefined) return `s3::https://${second}.amazonaws.com/${first}/${key}`;
  if (second === "s3" && more.length === 0) return `s3::https://s3.${third}.amazonaws.com/${first}/${key}`;
  throw new SourceProblem("This is not the address of an object in an S3 bucket.");
}

function absolutePath(text: string): string | undefined {
  if (text.startsWith("/")) return `file://${text}`;
  return /^[A-Za-z]:[\\/]/.test(text) ? `file://${text.replaceAll("\\", "/")}` : undefined;
}

const splitGetter = (text: string): [getter: string, rest: string] => {
  const [, getter = "", rest = text] = /^([A-Za-z0-9]+::)(.+)$/s.exec(text) ?? [];
  return [getter, rest];
};

/** Expands the short forms of a package's address. The result may name a subdirectory. */
export function expandRemoteUrl(text: string): string {
  const [forced, rest] = splitGetter(text);
  if (/^[A-Za-z][A-Za-z0-9+.-]+:/.test(rest)) return text;
  const expanded =
    hostedGit(rest) ?? scpStyleGit(rest) ?? googleStorage(rest) ?? amazonStorage(rest) ?? absolutePath(rest);
  if (expanded === undefined) {
    throw new SourceProblem(
      `It is not a local path, a registry address (namespace/name/system) or a URL. For a local directory, write ${JSON.stringify(`./${rest}`)}.`,
    );
  }
  const [getter, url] = splitGetter(expanded);
  return (forced || getter) + url;
}

/** The reverse of `splitSubdirectory`. */
export function joinSubdirectory(address: string, subdirectory: string): string {
  const [path, query] = splitQuery(address);
  return subdirectory ? `${path}//${subdirectory}${query}` : address;
}
