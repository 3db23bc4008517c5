// A provider builds its schema when it starts, and may look at its environment then. In the older SDK, for one, a required
// argument is optional while the variable that gives its default is set.
import { closeSync, openSync, readSync } from "node:fs";
import { digest, type Environment } from "@terrace/system";

/** A shell's notes to itself. Providers are not given them, so no schema can depend on them. */
const WITHHELD = ["_", "OLDPWD", "SHLVL"];

/** How the names start of variables whose values change from one job, login or terminal to the next. */
const VOLATILE = [
  ...[
    "CI_JOB_",
    "CI_PIPELINE_",
    "CI_COMMIT_",
    "CI_MERGE_REQUEST_",
    "CI_RUNNER_",
    "CI_CONCURRENT_",
    "CI_REPOSITORY_URL",
  ],
  ...["CI_REGISTRY_PASSWORD", "CI_DEPENDENCY_PROXY_PASSWORD", "GITLAB_USER_"],
  ...["GITHUB_RUN_", "GITHUB_JOB", "GITHUB_ACTION", "GITHUB_ACTOR", "GITHUB_SHA", "GITHUB_REF", "GITHUB_HEAD_REF"],
  ...["GITHUB_ENV", "GITHUB_OUTPUT", "GITHUB_PATH", "GITHUB_STATE", "GITHUB_STEP_SUMMARY", "GITHUB_WORKFLOW_SHA"],
  ...["RUNNER_NAME", "RUNNER_TRACKING_ID", "BUILDKITE_", "CIRCLE_", "BITBUCKET_BUILD_NUMBER", "BITBUCKET_COMMIT"],
  ...["BUILD_ID", "BUILD_NUMBER", "BUILD_TAG", "BUILD_URL", "BUILD_DISPLAY_NAME", "BUILD_BUILDID", "BUILD_BUILDNUMBER"],
  ...[
    "JENKINS_NODE_COOKIE",
    "EXECUTOR_NUMBER",
    "RUN_DISPLAY_URL",
    "GIT_COMMIT",
    "GIT_PREVIOUS_",
    "PULL_NUM",
    "HEAD_COMMIT",
  ],
  ...[
    "SSH_CLIENT",
    "SSH_CONNECTION",
    "SSH_TTY",
    "GPG_TTY",
    "TERM_SESSION_ID",
    "ITERM_SESSION_ID",
    "WINDOWID",
    "TMUX_PANE",
  ],
  ...["WT_SESSION", "XDG_SESSION_ID", "INVOCATION_ID", "JOURNAL_STREAM", "HYPERFINE_", "TF_VAR_"],
];

const PIECE = 1 << 20;
const OVERLAP = Math.max(...VOLATILE.map(({ length }) => length));

/** The part of an environment that a provider gets. */
export const givenToProviders = (environment: Environment): Environment =>
  Object.fromEntries(Object.entries(environment).filter(([name]) => !WITHHELD.includes(name)));

/** The environment that a provider starts in, as digests. Each covers all the steady variables, so that no value can be guessed by itself. */
export interface Circumstances {
  /** Of every variable's name, and every value but the volatile ones, of which only emptiness counts. `PWD` is left out. */
  readonly steady: string;
  /** Of the volatile values, by the start of their names. */
  readonly volatile: Readonly<Record<string, string>>;
}

export function circumstancesOf(environment: Environment): Circumstances {
  const variables = Object.entries(givenToProviders(environment))
    .filter(([name, value]) => value !== undefined && name !== "PWD")
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([name, value]) => ({ name, value, start: VOLATILE.find((start) => name.startsWith(start)) }));
  const steady = variables.map(({ name, value, start }) => [name, start ? value !== "" : value]);
  const digestWith = (more: unknown) => digest("sha256", JSON.stringify([steady, more])).toString("hex");
  const starts = new Set(variables.flatMap(({ start }) => start ?? []));
  const volatile = [...starts].map((one) => [one, digestWith(variables.filter(({ start }) => start === one))]);
  return { steady: digestWith(null), volatile: Object.fromEntries(volatile) };
}

/** The starts of volatile names that a program does not hold anywhere, and so has no way to ask for. */
export function unreadBy(executable: string): string[] {
  const [unread, pattern] = [new Set(VOLATILE), new RegExp(VOLATILE.join("|"), "g")];
  const [file, piece] = [openSync(executable, "r"), Buffer.allocUnsafe(PIECE + OVERLAP)];
  try {
    for (let at = 0, size = 1; size > 0; at += PIECE) {
      size = readSync(file, piece, 0, piece.length, at);
      for (const [found] of piece.toString("latin1", 0, size).matchAll(pattern)) unread.delete(found);
    }
  } finally {
    closeSync(file);
  }
  return [...unread];
}
