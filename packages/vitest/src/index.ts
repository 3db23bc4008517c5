import { loadMockedModule, type MockedModule, type MockedModuleOptions } from "@terrace/project/internal";
import { expect } from "vitest";
import { matchers } from "./matchers.ts";

export type { MockedCallOptions, MockedModule, MockedModuleOptions } from "@terrace/project/internal";

/** An address without a key stands for any instance, and a module's for all that is in it. */
export interface PlanMatchers<Result = unknown> {
  /** A new object or a replacement, with at least these attributes. */
  toCreate(address: string, attributes?: object): Result;
  /** A change in place, after which the object has at least these attributes. */
  toUpdate(address: string, attributes?: object): Result;
  /** A deletion and a creation, in either order. */
  toReplace(address: string, attributes?: object): Result;
  /** A replacement counts. */
  toDestroy(address: string): Result;
  /** Nothing happens to any object or output. */
  toHaveNoChanges(): Result;
  /** For an error or a result: one of its diagnostics has this text in its summary or detail. */
  toHaveDiagnostic(text: string | RegExp): Result;
}

declare module "vitest" {
  interface Matchers<T> extends PlanMatchers<T> {}
  interface AsymmetricMatchersContaining {
    /** An attribute that only the apply will know. */
    unknown(): unknown;
    /** An attribute that a plan hides. */
    sensitive(): unknown;
  }
}

expect.extend(matchers);

/**
 * Opens a module with a mock in place of every provider, so that nothing real is read or made. The providers must be installed,
 * as they give the schemas. The environment is the process's unless given. Rejects with a `DiagnosticError` for a wrong option.
 */
export async function mockModule(options: MockedModuleOptions): Promise<MockedModule> {
  const { openMockedModule } = await loadMockedModule();
  return openMockedModule({ ...options, environment: options?.environment ?? process.env });
}
