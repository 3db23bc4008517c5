import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { currentPlatform } from "../src/node/index.ts";

/** A folder that lasts as long as the test. */
export function scratch() {
  const directory = mkdtempSync(join(tmpdir(), "terrace-test-"));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true }));
  return directory;
}

export function put(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content, { mode: 0o755 });
  return path;
}

/** Puts a provider into a folder with the unpacked layout, and gives its package's directory. */
export function putProvider(root, address, version, program = `#!/bin/sh\necho ${address} ${version}\n`) {
  const name = `terraform-provider-${address.split("/")[2]}_v${version}`;
  return dirname(put(join(root, address, version, currentPlatform(), name), program));
}
