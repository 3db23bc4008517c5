// For Terrace's own packages. Anything here may change in any release.
export { type MockDefaults, MockProvider, type MockValues, mockPool } from "./mock/provider.ts";
export { warmPool } from "./warm-pool.ts";
