// Times `init` of 20 different registry modules, from a server on loopback that answers after 100 ms.
//
//   eval "$(scripts/reference)"; node apps/cli/build.js; node bench/install-modules.js [ROUNDS]
import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { publishModule } from "../apps/cli/test/servers/registry.js";
import { makeCertificate, webServer } from "../apps/cli/test/servers/web.js";

const [MODULES, DELAY_MS, ROUNDS] = [20, 100, Number(process.argv[2] ?? 3)];
const ENGINES = {
  terrace: [process.execPath, join(import.meta.dirname, "../apps/cli/bin/terrace.js")],
  terraform: ["terraform"],
  tofu: ["tofu"],
};

const root = mkdtempSync(join(tmpdir(), "terrace-bench-"));
const certificate = makeCertificate(root);
const site = await webServer(certificate, { delayMs: DELAY_MS });
const env = { PATH: process.env.PATH, HOME: root, SSL_CERT_FILE: certificate.file, CHECKPOINT_DISABLE: "1" };
const names = Array.from({ length: MODULES }, (_, at) => `m${at}`);
for (const name of names) publishModule(site, name, "1.0.0");

async function secondsOf([program, ...args]) {
  const cwd = mkdtempSync(join(root, "project-"));
  const calls = names.map((name) => `module "${name}" { source = "${site.host}/acme/${name}/any" }\n`);
  writeFileSync(join(cwd, "main.tf"), calls.join(""));
  const start = performance.now();
  await promisify(execFile)(program, [...args, "init"], { cwd, env });
  const seconds = (performance.now() - start) / 1000;
  // Throws if a module is missing, so that a run which did less cannot win.
  for (const name of names) readFileSync(join(cwd, ".terraform/modules", name, "main.tf"));
  return seconds;
}

try {
  const times = Object.fromEntries(Object.keys(ENGINES).map((name) => [name, []]));
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, command] of Object.entries(ENGINES)) times[name].push(await secondsOf(command));
  }
  const median = (name) => times[name].sort((a, b) => a - b)[ROUNDS >> 1];
  const peer = Math.min(median("terraform"), median("tofu"));
  for (const name of Object.keys(ENGINES)) {
    console.log(
      `${name.padEnd(10)} ${median(name).toFixed(2)} s  ${(median(name) / peer).toFixed(2)} of the faster peer`,
    );
  }
} finally {
  site.close();
  rmSync(root, { recursive: true });
}
