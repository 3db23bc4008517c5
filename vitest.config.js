import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    projects: ["packages/*", "apps/*", "scripts", "examples/module-tests"],
    // The default leaves one core idle, which is half of a two-core machine.
    maxWorkers: "100%",
  },
});
