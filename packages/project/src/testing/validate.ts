import type { Diagnostic } from "@terrace/diagnostics";
import type { Environment } from "@terrace/engine";
import { validateUnderTest } from "@terrace/engine/internal";
import { stageOf } from "./stage.ts";
import { idleOverrides, type Suite } from "./suite.ts";

/** What is wrong with the test files' structure and with their helper modules. Assertions are not looked at. */
export async function validateSuite(suite: Suite, environment: Environment): Promise<Diagnostic[]> {
  const diagnostics: Diagnostic[] = [];
  const helpers = new Map<Environment["tree"], Environment["tree"]>();
  for (const file of suite.files) {
    diagnostics.push(...idleOverrides(suite, file));
    for (const run of file.runs) {
      const stage = stageOf(suite, file, run);
      diagnostics.push(...run.faults, ...stage.diagnostics);
      if (run.module) helpers.set(suite.treeOf(run), stage.tree);
    }
  }
  for (const tree of helpers.values()) diagnostics.push(...(await validateUnderTest({ ...environment, tree })));
  return diagnostics;
}
