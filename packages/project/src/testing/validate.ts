import { checkTests } from "@terrace/config/internal";
import type { Diagnostic } from "@terrace/diagnostics";
import type { Environment } from "@terrace/engine";
import { validateUnderTest } from "@terrace/engine/internal";
import type { Suite } from "./suite.ts";

/** What is wrong with the test files' structure and with their helper modules. Assertions are not looked at. */
export async function validateSuite(suite: Suite, environment: Environment): Promise<Diagnostic[]> {
  const { diagnostics, helpers } = checkTests(suite);
  for (const tree of helpers) diagnostics.push(...(await validateUnderTest({ ...environment, tree })));
  return diagnostics;
}
