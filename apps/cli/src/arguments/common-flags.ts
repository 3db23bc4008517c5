import { type FlagValues, flag } from "./flags.ts";

/** What may come before the command. */
export const leadingOptions = {
  chdir: flag.text("DIR", "Work in another directory."),
  help: flag.switch("Print this help. After a command, print that command's."),
  version: flag.switch("The same as the version command."),
};

/** Every command has these. */
export const globalFlags = {
  "no-color": flag.switch("Print plain text, without colour or live progress."),
  "compact-warnings": flag.switch("Print only the title and place of each warning, unless there are errors too."),
  help: flag.switch("Print this help."),
};

export const summaryFlags = {
  summary: flag.switch("Show the plan as one line for each change, grouped by module."),
};

export const inputFlags = {
  input: flag.switch("Never ask for a missing value.", true),
};

export const lockFlags = {
  lock: flag.switch("Do not lock the state. Unsafe if another run may use it.", true),
  "lock-timeout": flag.duration("How long to wait for a lock that another run holds."),
};

export const lockingOf = (flags: FlagValues<typeof lockFlags>) => ({
  lock: flags.lock,
  lockTimeoutMs: flags["lock-timeout"],
});

export const variableFlags = {
  var: flag.list("NAME=VALUE", "Set a variable of the root module. May be repeated."),
  "var-file": flag.list(
    "FILE",
    "Read variables from a file, after terraform.tfvars and *.auto.tfvars. May be repeated.",
  ),
};

export const testDirectoryFlags = {
  "test-directory": flag.text("DIR", 'Look for test files in this folder, and not in "tests".'),
};

export const stateFlags = {
  state: flag.text("FILE", "Use this state file, whatever the workspace. For the local backend only."),
};

export const stateWritingFlags = {
  "state-out": flag.text("FILE", "Write the state here, and not where it was read. For the local backend only."),
  backup: flag.text("FILE", 'Keep the previous state here, or nowhere with "-". For the local backend only.'),
};

export const parallelismFlags = {
  parallelism: flag.count("How many operations may run at once. The default is 10.", 10),
};

/** The flags of every command that edits a state. */
export const editingFlags = { ...lockFlags, ...stateFlags, backup: stateWritingFlags.backup, ...variableFlags };
