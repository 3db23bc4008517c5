import { refuseUnknownOptions } from "@terrace/diagnostics/internal";
import type * as Options from "../options.ts";
import type { TestOptions } from "../testing/model.ts";
import { failure } from "./failure.ts";

/** What an argument must be: in words, and as a test. */
type Kind = readonly [expected: string, fits: (given: unknown) => boolean];

/** A kind for each of a call's options. */
export type OptionTable<Given> = { readonly [Name in keyof Given]-?: Kind };

const isRecord = (given: unknown): given is Record<string, unknown> =>
  Object.prototype.toString.call(given) === "[object Object]";
const isTexts = (given: unknown): given is string[] =>
  Array.isArray(given) && Array.from(given).every((item) => typeof item === "string");
const hasMethod = (given: unknown, name: string): boolean => typeof Object(given)[name] === "function";
const oneOf = (...words: string[]): Kind => [
  `one of "${words.join('", "')}"`,
  (given) => words.includes(given as string),
];

export const Kinds = {
  switch: ["true or false", (given) => typeof given === "boolean"],
  text: ["a string", (given) => typeof given === "string"],
  name: ["a string that is not empty", (given) => typeof given === "string" && given !== ""],
  texts: ["an array of strings", isTexts],
  addresses: ["an array of at least one address", (given) => isTexts(given) && given.length > 0],
  record: ["an object", isRecord],
  callback: ["a function", (given) => typeof given === "function"],
  plan: ["a plan, or the bytes of its save()", (given) => ArrayBuffer.isView(given) || hasMethod(given, "save")],
  state: ["a State, or the text of one", (given) => typeof given === "string" || hasMethod(given, "clone")],
} as const satisfies Record<string, Kind>;

export const CALL: OptionTable<Options.CallOptions> = {
  signal: ["an AbortSignal", (given) => hasMethod(given, "throwIfAborted")],
  onEvent: Kinds.callback,
};

export const PROJECT: OptionTable<Options.ProjectOptions> = {
  directory: Kinds.name,
  environment: [
    "an object of strings, such as process.env",
    (given) => isRecord(given) && isTexts(Object.values(given).filter((value) => value !== undefined)),
  ],
  variables: Kinds.record,
  variableFiles: Kinds.texts,
  workspace: Kinds.name,
  parallelism: ["a whole number from 1 up", (given) => Number.isInteger(given) && (given as number) >= 1],
  ask: Kinds.callback,
  ...CALL,
};

export const LOCKING: OptionTable<Options.LockingOptions> = {
  lock: Kinds.switch,
  lockTimeoutMs: ["a number from 0 up", (given) => typeof given === "number" && given >= 0],
  ...CALL,
};

export const INIT: OptionTable<Options.InitOptions> = {
  backendConfig: Kinds.record,
  backendConfigFiles: Kinds.texts,
  backendChange: oneOf("migrate", "force-copy", "reconfigure", "reconfigure-force-copy"),
  backend: Kinds.switch,
  modules: Kinds.switch,
  fromModule: Kinds.name,
  upgrade: Kinds.switch,
  readonlyLockFile: Kinds.switch,
  pluginDirectories: Kinds.texts,
  testDirectory: Kinds.name,
  ...LOCKING,
};

export const VALIDATE: OptionTable<Options.ValidateOptions> = {
  tests: Kinds.switch,
  query: Kinds.switch,
  testDirectory: Kinds.name,
  ...CALL,
};

export const TEST: OptionTable<TestOptions> = {
  testDirectory: Kinds.name,
  filters: Kinds.texts,
  verbose: Kinds.switch,
  junitXml: Kinds.name,
  coverage: Kinds.switch,
  lcov: Kinds.name,
  watch: Kinds.switch,
  cleanup: Kinds.switch,
  ...CALL,
};

export const FILTER: OptionTable<Options.FilterOptions> = {
  targets: Kinds.addresses,
  excludes: Kinds.texts,
  ...LOCKING,
};

export const DESTROY: OptionTable<Options.DestroyOptions> = {
  plan: Kinds.plan,
  approve: Kinds.callback,
  refresh: Kinds.switch,
  allowDeferral: Kinds.switch,
  ...FILTER,
};

const PLANNING: OptionTable<Options.PlanningOptions> = {
  mode: oneOf("normal", "destroy", "refresh-only"),
  refresh: Kinds.switch,
  replace: Kinds.texts,
  invoke: Kinds.text,
  allowDeferral: Kinds.switch,
  ...FILTER,
};

export const PLAN: OptionTable<Options.PlanOptions> = { out: Kinds.name, generateConfigOut: Kinds.name, ...PLANNING };
const { allowDeferral: _allowDeferral, lock: _lock, lockTimeoutMs: _lockTimeoutMs, ...COMPARED } = PLANNING;
export const COMPARE: OptionTable<Options.CompareOptions> = { program: Kinds.name, ...COMPARED };
export const QUERY: OptionTable<Options.QueryOptions> = {
  generateConfig: Kinds.switch,
  generateConfigOut: Kinds.name,
  ...CALL,
};
export const APPLY: OptionTable<Options.ApplyOptions> = { ...DESTROY, ...PLANNING };
export const EXPLAIN: OptionTable<Options.ExplainOptions> = { plan: Kinds.plan, ...PLANNING };
export const EDIT: OptionTable<Options.EditOptions> = { dryRun: Kinds.switch, ...LOCKING };
export const TAINT: OptionTable<Options.TaintOptions> = { allowMissing: Kinds.switch, ...LOCKING };
export const FORCE: OptionTable<Options.ForceOptions> = { force: Kinds.switch, ...LOCKING };

/** Throws unless an argument is of its kind. The message never quotes it, as it may be a secret in the wrong place. */
export function checkArgument(caller: string, name: string, given: unknown, [expected, fits]: Kind): void {
  if (!fits(given)) throw failure("Invalid argument", `The ${name} of ${caller} must be ${expected}.`);
}

/** Throws for options that are no object, and for one that is unknown or not of its kind. `undefined` fits every kind. */
export function checkOptions<Given>(caller: string, given: Given, table: OptionTable<Given>): void {
  if (given === undefined) return;
  checkArgument(caller, "options", given, Kinds.record);
  refuseUnknownOptions(given as object, Object.keys(table), caller);
  for (const name in table) {
    if (given?.[name] !== undefined) checkArgument(caller, `option "${name}"`, given[name], table[name]);
  }
}
