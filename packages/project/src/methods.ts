import { failure } from "./call/failure.ts";
import {
  APPLY,
  CALL,
  COMPARE,
  checkArgument,
  checkOptions,
  DESTROY,
  EDIT,
  EXPLAIN,
  FILTER,
  FORCE,
  INIT,
  Kinds,
  LOCKING,
  type OptionTable,
  PLAN,
  QUERY,
  TAINT,
  TEST,
  VALIDATE,
} from "./call/option-checks.ts";
import type { Session, Setup } from "./call/session.ts";
import type { CallOptions } from "./options.ts";
import type { Project, ProjectState, ProjectWorkspaces } from "./project.ts";
import type { Outcome } from "./results.ts";

/** Does some work as one call of a project. */
export async function perform<Result extends object>(
  setup: Setup,
  options: CallOptions,
  work: (session: Session) => Promise<Result>,
  name?: string,
): Promise<Result & Outcome> {
  const { Session } = await import("./call/session.ts");
  return new Session(setup, options).perform(work, name);
}

type Kind = (typeof Kinds)[keyof typeof Kinds];

/**
 * Makes a project's methods. Each checks its arguments, which are the `operands` in their order and then the options, and only
 * then loads its operation, so that a run pays for no code that it does not use.
 */
const methodMaker =
  (setup: Setup) =>
  <Operands extends unknown[], Options extends CallOptions, Result extends object>(
    name: string,
    operands: Readonly<Record<string, Kind>>,
    table: OptionTable<NoInfer<Options>>,
    load: () => Promise<(session: Session, options: Options, ...operands: Operands) => Promise<Result>>,
  ) =>
  async (...given: [...Operands, options?: Options]): Promise<Result & Outcome> => {
    const expected = Object.entries(operands);
    for (const [at, [operand, kind]] of expected.entries())
      checkArgument(name, `argument "${operand}"`, given[at], kind);
    if (given.length > expected.length + 1) throw failure("Invalid argument", `${name} was given too many arguments.`);
    const options = given[expected.length] as Options;
    checkOptions(name, options, table);
    const [copy, values] = [{ ...options }, given.slice(0, expected.length) as Operands];
    return perform(setup, copy, async (session) => (await load())(session, copy, ...values), name);
  };

const { text } = Kinds;

export function projectOf(setup: Setup): Project {
  const method = methodMaker(setup);
  const inspect = method(
    "inspect",
    {},
    { partial: Kinds.switch, state: Kinds.state, plan: Kinds.plan, ...CALL },
    async () => (await import("./operations/inspect.ts")).inspect,
  );
  const applying = () => import("./operations/apply.ts");
  return {
    init: method("init", {}, INIT, async () => (await import("./init/init.ts")).init),
    validate: method("validate", {}, VALIDATE, async () => (await import("./operations/validate.ts")).validate),
    test: method("test", {}, TEST, async () => (await import("./testing/test.ts")).test),
    plan: method("plan", {}, PLAN, async () => (await import("./operations/plan.ts")).plan),
    compare: method("compare", {}, COMPARE, async () => (await import("./compare/compare.ts")).compare),
    query: method("query", {}, QUERY, async () => (await import("./operations/query.ts")).query),
    apply: method("apply", {}, APPLY, async () => (await applying()).apply),
    destroy: method("destroy", {}, DESTROY, async () => (await applying()).destroy),
    refresh: method("refresh", {}, FILTER, async () => (await applying()).refresh),
    import: method(
      "import",
      { address: text, id: text },
      LOCKING,
      async () => (await import("./operations/import.ts")).importInstance,
    ),
    outputs: method("outputs", {}, CALL, async () => (await import("./state/reading.ts")).outputs),
    // The method is not enumerable, so that the result can be cloned.
    inspect: async (...given) => Object.defineProperty(await inspect(...given), "valueAt", { enumerable: false }),
    explain: method(
      "explain",
      { address: text },
      EXPLAIN,
      async () => (await import("./operations/explain.ts")).explain,
    ),
    explainPlan: method("explainPlan", {}, EXPLAIN, async () => (await import("./operations/explain.ts")).explainPlan),
    async console(options = {}) {
      checkOptions("console", options, { plan: Kinds.switch, ...CALL });
      const { holdConsole } = await import("./operations/console.ts");
      return holdConsole(options, (work) => perform(setup, options, work));
    },
    state: stateOf(setup),
    workspaces: workspacesOf(setup),
  };
}

function stateOf(setup: Setup): ProjectState {
  const method = methodMaker(setup);
  const [reading, editing] = [() => import("./state/reading.ts"), () => import("./state/editing.ts")];
  const [route, approve] = [{ from: text, to: text }, Kinds.callback];
  return {
    read: method("state.read", {}, CALL, async () => (await reading()).read),
    list: method("state.list", {}, { within: Kinds.addresses, id: text, ...CALL }, async () => (await reading()).list),
    move: method("state.move", route, EDIT, async () => (await editing()).move),
    remove: method("state.remove", { addresses: Kinds.addresses }, EDIT, async () => (await editing()).remove),
    push: method("state.push", { state: Kinds.state }, FORCE, async () => (await import("./state/push.ts")).push),
    replaceProvider: method(
      "state.replaceProvider",
      route,
      { approve, ...LOCKING },
      async () => (await editing()).replaceProvider,
    ),
    taint: method("state.taint", { address: text }, TAINT, async () => (await editing()).settingTaint(true)),
    untaint: method("state.untaint", { address: text }, TAINT, async () => (await editing()).settingTaint(false)),
    forceUnlock: method(
      "state.forceUnlock",
      { id: text },
      { approve, ...CALL },
      async () => (await editing()).forceUnlock,
    ),
  };
}

function workspacesOf(setup: Setup): ProjectWorkspaces {
  const method = methodMaker(setup);
  const [load, named] = [() => import("./state/workspaces.ts"), { name: text }];
  return {
    current: method("workspaces.current", {}, CALL, async () => (await load()).current),
    list: method("workspaces.list", {}, CALL, async () => (await load()).list),
    select: method("workspaces.select", named, { create: Kinds.switch, ...CALL }, async () => (await load()).select),
    create: method("workspaces.create", named, { state: Kinds.state, ...LOCKING }, async () => (await load()).create),
    delete: method("workspaces.delete", named, FORCE, async () => (await load()).remove),
  };
}
