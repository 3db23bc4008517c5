import fc from "fast-check";
import { vi } from "vitest";

// A fixed seed keeps the suite repeatable; FUZZ_SEED and FUZZ_RUNS widen the search on demand.
fc.configureGlobal({ seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 100) });

vi.mock = vi.doMock = () => {
  throw new Error("Test files share their modules, so a mocked module would depend on their order. Use vi.spyOn.");
};
