import { existsSync, type FSWatcher, watch as watchFolder } from "node:fs";
import { posix, relative, sep } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isConfigurationFile, modulesOf } from "@terrace/config";
import { isMockFile, selectTestFiles, type TestFile } from "@terrace/config/internal";
import type { Session } from "../call/session.ts";
import type { TestOptions } from "./model.ts";
import type { Suite } from "./suite.ts";

/** An editor's save is often several changes. */
const SETTLE_MS = 100;

export type ReadListener = (reader: TestFile, path: string) => void;
export type Select = (suite: Suite, files: readonly TestFile[]) => readonly TestFile[];

const isTestFile = (name: string): boolean => selectTestFiles([name], {}).length > 0;

/** These count whenever they change. A test may write any other file, and would then start itself again. */
const isSource = (name: string): boolean =>
  isConfigurationFile(name) || isTestFile(name) || isMockFile(name) || /^[^.].*\.tfvars(\.json)?$/.test(name);

const foldersOf = (suite: Suite, file: TestFile): string[] => [
  ...[...new Set(file.runs.map(suite.treeOf))].flatMap(modulesOf).map(({ directory }) => directory),
  ...(suite.mockDirectories.get(file) ?? []),
];

function affects(path: string, suite: Suite, file: TestFile): boolean {
  const name = posix.basename(path);
  if (isTestFile(name)) return path === file.source.name;
  if (!isConfigurationFile(name) && !isMockFile(name)) return true;
  return foldersOf(suite, file).includes(posix.dirname(path));
}

/** Runs all files, and after each edit those that it affects, until an interrupt. A round that cannot start is reported. */
export async function watch(
  session: Session,
  { testDirectory = "tests", coverage, lcov, junitXml }: TestOptions,
  round: (select: Select, onRead: ReadListener) => Promise<void>,
  onBroken: () => void,
): Promise<void> {
  const watchers = new Map<string, FSWatcher>();
  let edited = new Set<string>();
  /** By path, the test files whose functions have read it. Such a file counts only if it changes between rounds. */
  const readers = new Map<string, Set<string>>();
  let isResting = false;
  let wake = (): void => {};
  function noteRead({ source }: TestFile, onDisk: string): void {
    const path = relative(session.onDisk("."), onDisk).replaceAll(sep, "/");
    readers.set(path, (readers.get(path) ?? new Set<string>()).add(source.name));
    follow(posix.dirname(path));
  }
  function follow(folder: string): void {
    if (watchers.has(folder) || !existsSync(session.onDisk(folder))) return;
    const watcher = watchFolder(session.onDisk(folder), (_change, name) => {
      const path = posix.join(folder, name ?? "");
      if (path === posix.join(testDirectory, ".")) follow(path);
      if (!name || !(isSource(name) || (isResting && readers.has(path)))) return;
      edited.add(path);
      wake();
    });
    watchers.set(
      folder,
      watcher.on("error", () => watchers.delete(folder)),
    );
  }
  const forget = session.interrupts.on({ stop: () => wake() });
  try {
    let runsAll = true;
    for (const folder of [".", posix.join(testDirectory, ".")]) follow(folder);
    while (!session.interrupts.interrupted) {
      const paths = [...edited];
      edited = new Set();
      const select: Select = (suite, files) => {
        for (const folder of files.flatMap((file) => foldersOf(suite, file))) follow(folder);
        const isAffected = (file: TestFile, path: string): boolean =>
          readers.get(path)?.has(file.source.name) || (isSource(posix.basename(path)) && affects(path, suite, file));
        return runsAll ? files : files.filter((file) => paths.some((path) => isAffected(file, path)));
      };
      try {
        await round(select, noteRead);
        // A report is of all files, so with one each round runs them all.
        runsAll = Boolean(coverage || lcov || junitXml);
      } catch (thrown) {
        const diagnostics = session.secrets.conceal(session.diagnosticsOf(thrown));
        // What does not load is in no suite, and its repair must be seen too.
        for (const { range } of diagnostics) if (range) follow(posix.dirname(range.file.name));
        session.emit({ type: "test_not_started", diagnostics });
        onBroken();
        runsAll = true;
      }
      // The news of what the round itself wrote is still on its way.
      if (readers.size > 0) await sleep(SETTLE_MS);
      isResting = true;
      if (edited.size === 0 && !session.interrupts.interrupted) {
        session.emit({ type: "log", message: "\nWaiting for an edit. Interrupt to stop." });
        await new Promise<void>((resolve) => {
          wake = resolve;
          if (edited.size > 0 || session.interrupts.interrupted) resolve();
        });
      }
      await sleep(SETTLE_MS);
      isResting = false;
    }
  } finally {
    forget();
    for (const watcher of watchers.values()) watcher.close();
  }
}
