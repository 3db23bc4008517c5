// The shapes by which blocks are read, put together as a tree, so that an editor offers what loading accepts.
import type { BodyShape } from "@terrace/parser";
import { ACTION } from "./blocks/action.ts";
import { TRIGGER } from "./blocks/action-trigger.ts";
import { SHAPE as CHECK } from "./blocks/check.ts";
import { SHAPE as CONDITION } from "./blocks/conditions.ts";
import { SHAPE as IMPORT } from "./blocks/import.ts";
import { SHAPE as CALL, LIFECYCLE as CALL_LIFECYCLE } from "./blocks/module-call.ts";
import { SHAPE as OUTPUT } from "./blocks/output.ts";
import { SHAPE as PROVIDER } from "./blocks/provider.ts";
import { SHAPE as PROVISIONER } from "./blocks/provisioner.ts";
import { MOVED, REMOVED, REMOVED_LIFECYCLE } from "./blocks/refactoring.ts";
import { LIFECYCLE, MANAGED, UNMANAGED } from "./blocks/resource.ts";
import { SHAPE as SETTINGS } from "./blocks/settings.ts";
import { SHAPE as VARIABLE } from "./blocks/variable.ts";
import { FILE } from "./declarations.ts";
import { BLOCKS as MOCK_BLOCKS, DEFAULTS as MOCK_DEFAULTS, PROVIDER as MOCK_PROVIDER } from "./testing/mocks.ts";
import { OVERRIDE_BLOCKS, overrideShape } from "./testing/overrides.ts";
import { HELPER, OPTIONS, SHAPE as RUN } from "./testing/run-block.ts";
import { SHAPE as TEST_FILE, SETTINGS as TEST_SETTINGS } from "./testing/test-file.ts";

/** What the language itself lets a body hold. A provider's schema or a module's variables may add to it. */
export interface Grammar {
  readonly shape: BodyShape;
  /** By block type. A block that is absent has no names of the language inside. */
  readonly inside: Readonly<Record<string, Grammar>>;
  /** Names in the shape that are read only to be refused, or that nobody should be led to. */
  readonly reserved: readonly string[];
}

const of = (shape: BodyShape, inside: Grammar["inside"] = {}, reserved: readonly string[] = []): Grammar => ({
  shape,
  inside,
  reserved: ["_", ...reserved],
});

/** The grammars of a module's files, of test files and of mock files. */
export function grammars(): Record<"module" | "test" | "mock", Grammar> {
  const condition = of(CONDITION);
  const conditions = { precondition: condition, postcondition: condition };
  const provisioner = of(PROVISIONER, {}, ["lifecycle"]);
  const ofManaged = [...(LIFECYCLE.attributes ?? []).filter((name) => name !== "enabled"), "action_trigger"];
  const unmanaged = of(UNMANAGED, { lifecycle: of(LIFECYCLE, conditions, ofManaged) }, ["locals"]);
  const variable = of(VARIABLE, { validation: condition });
  const notInProvider = ["count", "depends_on", "source", "version", "lifecycle", "locals"];
  const overrides = Object.fromEntries(Object.keys(OVERRIDE_BLOCKS).map((type) => [type, of(overrideShape(type))]));
  const mocks = { ...overrides, mock_resource: of(MOCK_DEFAULTS), mock_data: of(MOCK_DEFAULTS) };
  const run = { ...overrides, plan_options: of(OPTIONS), assert: condition, module: of(HELPER) };
  return {
    module: of(FILE, {
      terraform: of(SETTINGS, {}, ["state_store", "experiments", "language"]),
      provider: of(PROVIDER, {}, notInProvider),
      variable,
      output: of(OUTPUT, conditions),
      module: of(CALL, { lifecycle: of(CALL_LIFECYCLE) }, ["locals", "provider"]),
      resource: of(MANAGED, { lifecycle: of(LIFECYCLE, { ...conditions, action_trigger: of(TRIGGER) }), provisioner }, [
        "locals",
      ]),
      data: unmanaged,
      ephemeral: unmanaged,
      action: of(ACTION),
      check: of(CHECK, { assert: condition, data: of(UNMANAGED, {}, ["count", "for_each", "lifecycle", "locals"]) }),
      moved: of(MOVED),
      removed: of(REMOVED, { lifecycle: of(REMOVED_LIFECYCLE), provisioner }),
      import: of(IMPORT),
    }),
    test: of(TEST_FILE, {
      ...overrides,
      test: of(TEST_SETTINGS),
      run: of(RUN, run),
      variable,
      provider: of(PROVIDER, {}, [...notInProvider, "for_each"]),
      mock_provider: of(MOCK_PROVIDER, mocks),
    }),
    mock: of({ blocks: MOCK_BLOCKS }, mocks),
  };
}
