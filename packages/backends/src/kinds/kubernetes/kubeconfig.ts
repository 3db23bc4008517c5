import { dirname, resolve } from "node:path";
import { readIfPresent, type Surroundings } from "@terrace/system";
import { parseDocument } from "yaml";
import { placeOf } from "../credentials.ts";
import { invalidSettings } from "../settings.ts";

/** A program that prints credentials. */
export interface Exec {
  readonly apiVersion?: string;
  readonly command?: string;
  readonly args?: readonly string[] | null;
  readonly env?: readonly { readonly name: string; readonly value: string }[] | null;
  readonly provideClusterInfo?: boolean;
  readonly installHint?: string;
}

type Texts<Name extends string> = { readonly [name in Name]?: string };

export type Cluster = Texts<
  "server" | "certificate-authority" | "certificate-authority-data" | "proxy-url" | "tls-server-name"
> & {
  readonly "insecure-skip-tls-verify"?: boolean;
  readonly extensions?: readonly { readonly name: string; readonly extension: unknown }[];
};

export type User = Texts<
  "token" | "tokenFile" | "username" | "password" | "as" | "as-uid" | `client-${"certificate" | "key"}${"" | "-data"}`
> & { readonly exec?: Exec } & { readonly [name in "auth-provider" | "as-groups" | "as-user-extra"]?: object };

interface Entries {
  readonly cluster: Cluster;
  readonly user: User;
  readonly context: Texts<"cluster" | "user">;
}

type File = { readonly [Kind in keyof Entries as `${Kind}s`]?: unknown } & Texts<"current-context">;

const PATHS = ["certificate-authority", "client-certificate", "client-key", "tokenFile"];

function parseFile(path: string, text: string): File {
  const document = parseDocument(text, { uniqueKeys: false, merge: true });
  // The parser's message would quote the line, and a token with it.
  const line = document.errors[0] && (document.errors[0].linePos?.[0].line ?? 1);
  if (line) throw invalidSettings(`The kubeconfig ${path} is not valid YAML, at line ${line}.`);
  const file: unknown = document.toJS() ?? {};
  if (typeof file !== "object" || Array.isArray(file)) throw invalidSettings(`${path} is not a kubeconfig.`);
  return file as File;
}

/** An entry's paths start in the folder of its file, and so does a command that has a folder. */
function placed(entry: User, folder: string): object {
  const fields = Object.entries(entry).filter(([, value]) => value !== null && value !== "");
  const { command } = entry.exec ?? {};
  return {
    ...Object.fromEntries(
      fields.map(([name, value]) => [name, PATHS.includes(name) ? resolve(folder, `${value}`) : value]),
    ),
    ...(command && /[/\\]/.test(command) && { exec: { ...entry.exec, command: resolve(folder, command) } }),
  };
}

/**
 * The cluster and the user that some kubeconfig files select, unless `chosen` names others. The first file to define a
 * name wins. Gives undefined if none of the files exists.
 */
export function readKubeconfig(
  surroundings: Surroundings,
  paths: readonly string[],
  chosen: Readonly<Record<keyof Entries, string | undefined>>,
): { cluster: Cluster; user: User } | undefined {
  const files = paths.flatMap((path) => {
    const place = placeOf(surroundings, path);
    const text = readIfPresent(place)?.toString();
    return text === undefined ? [] : [{ folder: dirname(place), content: parseFile(path, text) }];
  });
  if (files.length === 0) return undefined;

  function find<Kind extends keyof Entries>(kind: Kind, name: string | undefined): Entries[Kind] {
    if (!name) return {};
    for (const { folder, content } of files) {
      const list: unknown = Reflect.get(content, `${kind}s`);
      const found = Array.isArray(list) ? list.find((entry) => `${entry?.name}` === `${name}`) : undefined;
      if (found) return placed(found[kind] ?? {}, folder);
    }
    throw invalidSettings(`The kubeconfig has no ${kind} "${name}".`);
  }
  const context = find(
    "context",
    chosen.context ?? files.map(({ content }) => content["current-context"]).find(Boolean),
  );
  return {
    cluster: find("cluster", chosen.cluster ?? context.cluster),
    user: find("user", chosen.user ?? context.user),
  };
}
