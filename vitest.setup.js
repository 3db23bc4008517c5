import fc from "fast-check";

// A fixed seed keeps the suite repeatable; FUZZ_SEED and FUZZ_RUNS widen the search on demand.
fc.configureGlobal({ seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 100) });
