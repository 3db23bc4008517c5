import { cpSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openProject } from "@terrace/project";
import { mockModule } from "@terrace/vitest";
import { afterAll, beforeAll, describe, expect, test } from "vitest";

// In this repository the providers come from the mirror of scripts/reference, and are installed beside a copy.
describe.runIf(process.env.PROVIDER_MIRROR || process.env.CI)("the network", () => {
  let directory: string;
  beforeAll(async () => {
    directory = mkdtempSync(join(tmpdir(), "network-"));
    cpSync(join(import.meta.dirname, "../main.tf"), join(directory, "main.tf"));
    await (await openProject({ directory, environment: process.env })).init();
  });
  afterAll(() => rmSync(directory, { recursive: true }));

  test("has a subnet for each zone", async () => {
    const network = await mockModule({ directory });
    const plan = await network.plan({ variables: { zones: 2 } });
    expect(plan).toCreate("local_file.subnet[1]", { content: "10.0.1.0/24", id: expect.unknown() });
  });

  test("grows without losing a subnet", async () => {
    const network = await mockModule({ directory, defaults: { random_pet: { id: "shop" } } });
    expect(await network.apply()).toEqual({ files: ["subnets/shop-0.txt"] });
    expect(existsSync(join(directory, "subnets"))).toBe(false);
    expect(await network.plan()).toHaveNoChanges();
    expect(await network.plan({ variables: { zones: 3 } })).not.toDestroy("local_file.subnet");
  });

  test("needs a zone", async () => {
    const network = await mockModule({ directory });
    await expect(network.plan({ variables: { zones: 0 } })).rejects.toHaveDiagnostic("at least one zone");
  });
});
