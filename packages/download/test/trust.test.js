import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { delimiter, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { httpClient } from "../src/index.ts";
import { scratch } from "./server.js";

const hasOpenssl = spawnSync("openssl", ["version"]).status === 0;

test.runIf(hasOpenssl || process.env.CI)(
  "the authorities in SSL_CERT_DIR are trusted, whatever else is there",
  async () => {
    const cwd = scratch();
    const making =
      "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=company -keyout key -out cert";
    execFileSync("openssl", [...making.split(" "), "-addext", "subjectAltName=IP:127.0.0.1"], { cwd, stdio: "ignore" });
    const [key, cert] = ["key", "cert"].map((name) => readFileSync(join(cwd, name)));
    const server = createServer({ key, cert }, (_, response) => response.end());
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => server.close().closeAllConnections());
    const get = (environment) =>
      httpClient({ workingDirectory: cwd, environment })({ url: `https://127.0.0.1:${server.address().port}` });
    await expect(get({})).rejects.toThrow("certificate");
    expect((await get({ SSL_CERT_DIR: `absent${delimiter}.` })).status).toBe(200);
  },
);
