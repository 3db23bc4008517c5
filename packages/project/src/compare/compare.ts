import { DEFAULT_WORKSPACE } from "@terrace/backends";
import { type Diagnostic, DiagnosticError, hasErrors, positionAt } from "@terrace/diagnostics";
import { planToJson } from "@terrace/plan";
import { sameContent } from "@terrace/state";
import { isWhollyKnown, parseJson, stringifyJson, unmarkDeep, valueToJson } from "@terrace/values";
import { failure } from "../call/failure.ts";
import type { Session } from "../call/session.ts";
import { type Locked, withLockedProject } from "../operations/locked.ts";
import { makePlan } from "../operations/plan.ts";
import { requestOf } from "../operations/request.ts";
import type { CompareOptions } from "../options.ts";
import type { Comparison, PlanDifference } from "../results.ts";
import { openBackend } from "../state/backend.ts";
import { differencesBetween } from "./differences.ts";
import { KnownSecrets } from "./known-secrets.ts";
import { type Attempt, planWithOther, secondsSince } from "./other-plan.ts";
import { findOther } from "./other-program.ts";

/** In its other backends, Terraform stores an empty state for the default workspace as soon as it finds none. */
const STORES_NOTHING_ON_OPENING = ["local", "s3", "http", "consul"];

/** Refuses where the two would not plan from one state, or where the other program's plan would store one. */
async function checkComparable(
  session: Session,
  { unstoredState, backend, configuration, store }: Locked,
): Promise<void> {
  const refuse = (detail: string) => failure("Cannot compare plans", detail);
  if (unstoredState)
    throw refuse('A journal holds changes that only Terrace can read. Store them first, with "terrace refresh".');
  const { workspace } = configuration;
  if (
    workspace !== DEFAULT_WORKSPACE &&
    !(await (await openBackend(session, backend)).workspaces()).includes(workspace)
  )
    throw refuse(`There is no workspace "${workspace}", and the other program would create it.`);
  if (backend && !STORES_NOTHING_ON_OPENING.includes(backend.type) && !(await store.read()).exists)
    throw refuse("The backend has no state yet, and the other program would create one. Run its init first.");
}

function secretVariables({ configuration, inputs }: Locked): KnownSecrets {
  const secrets = new KnownSecrets();
  for (const { name, sensitive, ephemeral, default: standard } of configuration.tree.module.variables.values()) {
    const value = inputs.get(name)?.value ?? standard;
    if ((sensitive || ephemeral) && value && isWhollyKnown(value))
      secrets.add(parseJson(stringifyJson(valueToJson(unmarkDeep(value)))), true);
  }
  return secrets;
}

const titleOf = ({ summary, range }: Diagnostic): string =>
  range ? `${summary} (${range.file.name}:${positionAt(range.file, range.start).line})` : summary;

function outcomeOf({ plan, errors }: Attempt, secrets: KnownSecrets): string {
  const titles = errors.map((title) => (secrets.showIn(title) ? "an error that quotes a sensitive value" : title));
  return plan ? "planned" : `failed: ${[...new Set(titles)].join("; ")}`;
}

/** Neither plan takes the lock: a trial must not hold up a real run, or leave a lock behind when its job is killed. */
export async function compare(session: Session, options: CompareOptions): Promise<{ comparison: Comparison }> {
  const request = requestOf(options);
  const other = await findOther(session, options.program);
  if (request.excludes.length > 0 && other.name === "Terraform")
    throw failure("Cannot compare plans", "Terraform has no -exclude.");
  const started = performance.now();
  return withLockedProject(session, { lock: false }, "compare", async (locked) => {
    const { configuration, environment, state, inputs, store } = locked;
    await checkComparable(session, locked);
    const { plan, schemas, diagnostics } = await makePlan(session, environment, { ...request, state, inputs });
    const ours: Attempt = {
      seconds: secondsSince(started),
      plan: plan && !hasErrors(diagnostics) ? parseJson(planToJson(plan, configuration.tree, schemas)) : undefined,
      errors: session.secrets.conceal(diagnostics.filter(({ severity }) => severity === "error")).map(titleOf),
    };
    const theirs = await planWithOther(session, other, configuration, options);
    if (!ours.plan && !theirs.plan) throw new DiagnosticError(diagnostics);
    if (!sameContent((await store.read()).state, state))
      throw failure(
        "The state changed during the comparison",
        "Another run wrote it. Compare again when that has ended.",
      );
    session.report(diagnostics.filter(({ severity }) => severity === "warning"));

    const secrets = secretVariables(locked);
    for (const { plan } of [ours, theirs]) secrets.addPlan(plan);
    const differences: PlanDifference[] =
      ours.plan && theirs.plan
        ? differencesBetween([ours.plan, theirs.plan], request.mode === "refresh-only", secrets)
        : [{ address: "", path: "outcome", terrace: outcomeOf(ours, secrets), other: outcomeOf(theirs, secrets) }];
    const { name, version } = other;
    return {
      comparison: {
        same: differences.length === 0,
        terrace: { seconds: ours.seconds },
        other: { name, version, seconds: theirs.seconds },
        differences,
      },
    };
  });
}
