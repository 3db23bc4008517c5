import { readFileSync } from "node:fs";
import type { RemoteConnection } from "@terrace/engine";
import { pathIn, type Surroundings } from "@terrace/system";
import ssh2, { type BaseAgent, type IdentityCallback, type ParsedKey } from "ssh2";
import { failure } from "./failure.ts";
import { keyIn } from "./keys.ts";
import { localPath } from "./sources.ts";

const WINDOWS_AGENT = "\\\\.\\pipe\\openssh-ssh-agent";

function publicKeyAt(path: string): Buffer | undefined {
  try {
    return keyIn(readFileSync(path))?.getPublicSSH();
  } catch {
    // An identity may be a key's comment, and no file.
    return undefined;
  }
}

/** Offers one key first, as a server hangs up after a few wrong ones. */
class PreferringAgent extends ssh2.OpenSSHAgent {
  readonly #isPreferred: (key: ParsedKey) => boolean;

  constructor(socket: string, isPreferred: (key: ParsedKey) => boolean) {
    super(socket);
    this.#isPreferred = isPreferred;
  }

  override getIdentities(done: IdentityCallback<ParsedKey>): void {
    super.getIdentities((problem, keys) => {
      const rank = (key: unknown): number => (this.#isPreferred(key as ParsedKey) ? 0 : 1);
      done(
        problem,
        keys?.toSorted((a, b) => rank(a) - rank(b)),
      );
    });
  }
}

/** The agent that a connection uses, if any. Throws if it asks for one and the environment names none. */
export function agentFor(
  { agent, agentIdentity }: RemoteConnection,
  surroundings: Surroundings,
): BaseAgent | undefined {
  const named = surroundings.environment.SSH_AUTH_SOCK;
  if (!(agent ?? named)) return undefined;
  if (!named && process.platform !== "win32")
    throw failure("The connection asks for an SSH agent, but SSH_AUTH_SOCK is not set.");
  const socket = named ? pathIn(surroundings.workingDirectory, named) : WINDOWS_AGENT;
  if (!agentIdentity) return new ssh2.OpenSSHAgent(socket);
  const path = localPath(agentIdentity, surroundings);
  const wanted = publicKeyAt(`${path}.pub`) ?? publicKeyAt(path);
  return new PreferringAgent(
    socket,
    (key) => wanted?.equals(key.getPublicSSH()) || key.comment.endsWith(agentIdentity),
  );
}
