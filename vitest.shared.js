import { defaultServerConditions } from "vite";
import { defineProject } from "vitest/config";

// Builds marked "module" are for bundlers, and Node cannot load the AWS SDK's.
const nodeConditions = defaultServerConditions.filter((condition) => condition !== "module");

/** Tests read the other packages' source, so that one package's tests run with nothing built. */
export default defineProject({
  ssr: { resolve: { conditions: ["terrace-source", ...nodeConditions] } },
  test: {
    include: ["test/**/*.test.{js,ts}"],
    setupFiles: [new URL("./vitest.setup.js", import.meta.url).pathname],
    isolate: false,
    // Transforming the source takes longer than most packages' tests.
    experimental: { fsModuleCache: true },
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
