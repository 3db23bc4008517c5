import type { SavedPlan } from "@terrace/plan";
import type { Frontend } from "./call/frontend.ts";
import type { Session, Setup } from "./call/session.ts";
import { perform, projectOf } from "./methods.ts";
import type { PlanningOptions } from "./options.ts";
import type { Outcome } from "./results.ts";

/** A project with the calls that only the command makes. They fail as the others do, but their arguments are not checked. */
export type CommandProject = ReturnType<typeof openForCommand>;

/** Opens a folder that the command has found, and whose variables are among its flags. */
export function openForCommand(setup: Setup & { readonly frontend: Frontend }) {
  const call =
    <Operands extends unknown[], Result extends object>(
      load: () => Promise<(session: Session, ...operands: Operands) => Promise<Result>>,
    ) =>
    (...operands: Operands): Promise<Result & Outcome> =>
      perform(setup, {}, async (session) => (await load())(session, ...operands));
  const outline = () => import("./configuration/outline.ts");
  const packages = () => import("./init/packages.ts");
  const showing = () => import("./operations/show.ts");
  const files = () => import("./state/files.ts");
  return {
    ...projectOf(setup),
    installModules: call(async () => (await import("./init/install-modules.ts")).get),
    lockProviders: call(async () => (await packages()).lock),
    mirrorProviders: call(async () => (await packages()).mirror),
    lockedVersions: call(async () => (await import("./providers/locked-versions.ts")).lockedVersions),
    format: call(async () => (await import("./configuration/format.ts")).formatFiles),
    modules: call(async () => (await outline()).moduleCalls),
    providers: call(async () => (await outline()).providerNeeds),
    graph: call(async () => (await import("./operations/graph.ts")).graph),
    show: call(async () => (await showing()).show),
    showInstance: call(async () => (await showing()).showInstance),
    schemas: call(async () => (await showing()).allSchemas),
    identities: call(async () => (await import("./state/reading.ts")).identities),
    login: call(async () => (await import("./login/login.ts")).login),
    logout: call(async () => (await import("./login/login.ts")).logout),
    readStateFile: call(async () => (await files()).readStateFile),
    readPlanFile: call(async () => (await files()).readPlanFile),
    applySaved: call<[SavedPlan, PlanningOptions], object>(
      async () => (await import("./operations/apply.ts")).applySaved,
    ),
    explainSavedPlan: call(async () => (await import("./operations/explain.ts")).explainSavedPlan),
    isPlanFile: call(async () => (await import("./state/files.ts")).isSavedPlan),
    inspectWith: call(async () => (await import("./operations/inspect.ts")).inspectWith),
    graphView: call(async () => (await import("./operations/graph.ts")).graphView),
    explainSaved: call(async () => (await import("./operations/explain.ts")).explainSaved),
  };
}
