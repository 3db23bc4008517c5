import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { temporaryDirectoryOf, writePrivateFile } from "@terrace/system";
import { type Json, stringifyJson, unmarkDeep, valueToJson } from "@terrace/values";
import { failure } from "../call/failure.ts";
import type { Session } from "../call/session.ts";
import type { Configuration } from "../configuration/load.ts";
import { textAt } from "../json-parts.ts";
import type { CompareOptions } from "../options.ts";
import { errorsIn, jsonIn, lendDataDirectory, type OtherProgram, runOther } from "./other-program.ts";

/** One program's attempt: its plan in the form of `show -json`, or its errors. */
export interface Attempt {
  readonly seconds: number;
  readonly plan: Json | undefined;
  readonly errors: readonly string[];
}

export const secondsSince = (start: number): number => Math.round(performance.now() - start) / 1000;

/** Files and flags go as they were given, so that a difference in reading them shows too. */
function variableFlags({ setup, frontend }: Session, scratch: string): string[] {
  const files = [...(setup.variableFiles ?? [])];
  if (setup.variables?.size) {
    const file = join(scratch, "given.tfvars.json");
    const values = Array.from(setup.variables, ([name, value]) => [name, valueToJson(unmarkDeep(value))] as const);
    writePrivateFile(file, stringifyJson(new Map(values)));
    files.push(file);
  }
  const flags = (frontend.flags ?? []).filter(({ name, text }) => (name === "var" || name === "var-file") && text);
  return [...files.map((file) => `-var-file=${file}`), ...flags.map(({ name, text }) => `-${name}=${text}`)];
}

function planningFlags({
  mode = "normal",
  refresh = true,
  targets = [],
  excludes = [],
  replace = [],
  invoke,
}: CompareOptions): string[] {
  return [
    ...(mode === "normal" ? [] : [`-${mode}`]),
    ...(refresh ? [] : ["-refresh=false"]),
    ...targets.map((address) => `-target=${address}`),
    ...excludes.map((address) => `-exclude=${address}`),
    ...replace.map((address) => `-replace=${address}`),
    ...(invoke === undefined ? [] : [`-invoke=${invoke}`]),
  ];
}

/** Has the other program plan. All that it writes goes into a private folder, which is removed. */
export async function planWithOther(
  session: Session,
  { program }: OtherProgram,
  { workspace, variables }: Configuration,
  options: CompareOptions,
): Promise<Attempt> {
  const scratch = mkdtempSync(join(temporaryDirectoryOf(session.surroundings), "terrace-compare-"));
  const clean = () => rmSync(scratch, { recursive: true, force: true });
  const forget = session.interrupts.on({ abandon: clean });
  try {
    const [file, data] = [join(scratch, "plan"), join(scratch, "data")];
    lendDataDirectory(session, data);
    const answers = [...variables.values].flatMap(([name, given]) =>
      given.origin === "prompt" ? [[`TF_VAR_${name}`, given.text]] : [],
    );
    const environment = { ...Object.fromEntries(answers), TF_DATA_DIR: data, TF_WORKSPACE: workspace };
    const run = (...args: string[]) => runOther(session, program, args, environment);
    const given = variableFlags(session, scratch);
    const fixed = [
      "-json",
      "-no-color",
      "-input=false",
      "-lock=false",
      `-parallelism=${session.setup.parallelism ?? 10}`,
    ];

    const started = performance.now();
    const planned = await run("plan", ...fixed, `-out=${file}`, ...given, ...planningFlags(options));
    const seconds = secondsSince(started);
    const errors = planned.succeeded ? [] : errorsIn(planned);
    if (errors.length > 0) return { seconds, plan: undefined, errors };
    if (!planned.succeeded)
      throw failure(
        "The other program failed",
        `"${program} plan" ended without a plan or an error. Run it yourself to see why.`,
      );

    // Newer releases need the variables again for a module's source or a key, and older ones refuse them.
    const bare = await run("show", "-json", file);
    const shown = bare.succeeded || given.length === 0 ? bare : await run("show", "-json", ...given, file);
    const plan = shown.succeeded ? jsonIn(shown.stdout) : undefined;
    if (/^(0|1)\./.test(textAt(plan, "format_version") ?? "")) return { seconds, plan, errors };
    throw failure(
      "The other program failed",
      `"${program} show -json" did not give its plan in a format that Terrace knows.`,
    );
  } finally {
    forget();
    clean();
  }
}
