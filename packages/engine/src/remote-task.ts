/** One machine to sign in to. Its ways of signing in are tried in order: key, password, agent. */
export interface RemoteLogin {
  /** A name or an address. An IPv6 address has no brackets. */
  readonly host: string;
  readonly port: number;
  readonly user: string;
  readonly password?: string | undefined;
  readonly privateKey?: string | undefined;
  /** The key that the machine must show, as a line of a `.pub` file. Without one, any is accepted. */
  readonly hostKey?: string | undefined;
}

/** A `connection` block of type `ssh`, with its defaults filled in. */
export interface RemoteConnection {
  readonly target: RemoteLogin;
  readonly bastion?: RemoteLogin | undefined;
  /** What the first of the two is reached through. */
  readonly proxy?:
    | {
        readonly scheme: "http" | "https" | "socks5";
        readonly host: string;
        readonly port: number;
        readonly user?: string | undefined;
        readonly password?: string | undefined;
      }
    | undefined;
  /** Whether to use the user's agent. Left out, it is used if there is one. */
  readonly agent?: boolean | undefined;
  /** The comment or the file of the agent's key that is offered first. */
  readonly agentIdentity?: string | undefined;
  /** How long to keep trying to connect and sign in. It does not limit a command. */
  readonly timeoutMs: number;
  readonly platform: "unix" | "windows";
  /** Where a script is put. `%RAND%` stands for a random number. */
  readonly scriptPath: string;
}

/** Text that the configuration gives, or a local file or folder that it names. */
export type RemoteSource = { readonly text: string } | { readonly path: string };

/** What a `remote-exec` or `file` provisioner asks for. */
export type RemoteTask = { readonly connection: RemoteConnection } & (
  | { readonly type: "remote-exec"; readonly scripts: readonly RemoteSource[] }
  | { readonly type: "file"; readonly source: RemoteSource; readonly destination: string }
);
