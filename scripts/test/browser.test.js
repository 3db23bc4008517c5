import { existsSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { expect, onTestFinished, test } from "vitest";

const CHROMIUM = process.env.CHROMIUM ?? "/usr/bin/chromium";
const PURE =
  "diagnostics values parser addrs schema functions graph evaluator config state plan render providers engine";

// Runs in the page.
async function useLibraries() {
  const { parser, evaluator, engine } = globalThis.terrace;
  const text = 'module "net" {\n  source = "./net" # kept\n  count=1\n}\n';
  const edited = parser.format(new parser.Editor(text).set([["module", "net"]], "count", "2").text).text;
  const { resources } = await engine.inspect({
    "main.tf": edited,
    "net/main.tf": 'resource "aws_subnet" "a" { cidr_block = cidrsubnet("10.0.0.0/16", 8, 1) }',
  });
  return {
    comments: parser.parse(text, "main.tf").comments.map(parser.print),
    edited,
    resources: resources.map(({ address, values }) => `${address} ${values.cidr_block}`),
    // One call for each library that is loaded on demand.
    functions: evaluator.evaluate(
      `[regex("b+", "abbc"), yamldecode("a: 1").a, substr(sha256(""), 0, 4),
      substr(md5(""), 0, 4), base64gunzip(base64gzip("x")), length(bcrypt("x", 4)), length(uuid())]`,
      {},
      { impure: true },
    ).value,
  };
}

test.skipIf(!existsSync(CHROMIUM) && process.env.CI !== "true")("the pure packages work in Chromium", async () => {
  const contents = PURE.split(" ").map((name) => `export * as ${name} from "@terrace/${name}";`);
  const { outputFiles } = await build({
    stdin: { contents: contents.join("\n"), resolveDir: join(import.meta.dirname, "../../apps/cli") },
    conditions: ["terrace-source"],
    platform: "browser",
    globalName: "terrace",
    bundle: true,
    write: false,
  });
  const { chromium } = await import("playwright-core");
  const browser = await chromium.launch({ executablePath: CHROMIUM });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.addScriptTag({ content: outputFiles[0].text });
  expect(await page.evaluate(useLibraries)).toEqual({
    comments: ["# kept"],
    edited: 'module "net" {\n  source = "./net" # kept\n  count  = 2\n}\n',
    resources: ["module.net[0].aws_subnet.a 10.0.1.0/24", "module.net[1].aws_subnet.a 10.0.1.0/24"],
    functions: ["bb", 1, "e3b0", "d41d", "x", 60, 36],
  });
});
