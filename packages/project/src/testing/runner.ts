import { posix } from "node:path";
import type { TestFile } from "@terrace/config/internal";
import type { Environment } from "@terrace/engine";
import type { TrialObserver } from "@terrace/engine/internal";
import type { Session } from "../call/session.ts";
import { nodeHost } from "../configuration/host.ts";
import { environmentFor, provisionerRunners } from "../operations/environment.ts";
import { FileScope } from "./file-scope.ts";
import type { HeadStart } from "./head-start.ts";
import type { TestProviders } from "./providers.ts";
import type { Suite } from "./suite.ts";

const PROGRESS_MS = 2000;

/** What all files of one round share. */
export interface Runner {
  readonly session: Session;
  readonly suite: Suite;
  readonly providers: TestProviders;
  readonly verbose: boolean;
  readonly observer: TrialObserver | undefined;
  readonly headStart?: HeadStart | undefined;
  /** Told of each file that a function reads, such as a template. */
  readonly onRead?: ((path: string) => void) | undefined;
}

export function scopeOf({ session, suite, onRead }: Runner, file: TestFile): FileScope {
  const { variables, tree } = suite.configuration;
  const directory = posix.dirname(file.source.name);
  const outside = directory === "." ? variables.values : variables.withFilesIn(directory);
  return new FileScope(file, outside, tree.module, { host: nodeHost(session, onRead), impure: true });
}

export const runEnvironment = ({ session, suite, providers, headStart, onRead }: Runner): Environment => ({
  ...environmentFor(session, suite.configuration, (headStart ?? providers).pool),
  host: nodeHost(session, onRead),
});

/** No interrupt cuts a cleanup short. */
export function cleanupEnvironment(runner: Runner): Environment {
  const { signal } = new AbortController();
  return { ...runEnvironment(runner), signal, ...provisionerRunners(runner.session, signal) };
}

/** Tells of some work as it starts, and then every two seconds. */
export async function withProgress<T>(tell: (elapsedMs: number) => void, work: () => Promise<T>): Promise<T> {
  const start = Date.now();
  tell(0);
  const timer = setInterval(() => tell(Date.now() - start), PROGRESS_MS);
  try {
    return await work();
  } finally {
    clearInterval(timer);
  }
}
