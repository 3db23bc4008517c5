// Builds one executable that needs no Node on the machine: a copy of the running Node, with the command inside it.
//
//   node apps/cli/executable/build.js [FILE]
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync, copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { build } from "esbuild";
import { inject } from "postject";
import { noticesOf } from "../notices.js";

const CLI = join(import.meta.dirname, "..");
const target = resolve(
  process.argv[2] ?? join(CLI, "executable/dist", process.platform === "win32" ? "terrace.exe" : "terrace"),
);
const scratch = mkdtempSync(join(tmpdir(), "terrace-executable-"));

function inScratch(name, content) {
  writeFileSync(join(scratch, name), content);
  return join(scratch, name);
}

/** The packages that the bundle leaves outside, in one script that loads each when it is first asked for. */
async function librariesOf(bundle) {
  const { dependencies } = JSON.parse(readFileSync(join(CLI, "package.json"), "utf8"));
  const isOutside = (name) =>
    name.startsWith("./libraries/") ||
    (!isBuiltin(name) && Object.keys(dependencies).some((one) => `${name}/`.startsWith(`${one}/`)));
  const names = new Set(Array.from(bundle.matchAll(/\brequire\("([^"]+)"\)/g), ([, name]) => name).filter(isOutside));
  const entries = [...names].map((name) => `${JSON.stringify(name)}: () => require(${JSON.stringify(name)})`);
  const { outputFiles, metafile } = await build({
    absWorkingDir: CLI,
    stdin: { contents: `module.exports = { ${entries.join(", ")} };`, resolveDir: join(CLI, "dist") },
    bundle: true,
    platform: "node",
    target: "node20",
    format: "cjs",
    // Only white space, as the AWS SDK tells errors apart by their classes' names.
    minifyWhitespace: true,
    legalComments: "none",
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "__filename", __dirname: "__filename" },
    banner: { js: "(function (require, module, __filename) {" },
    footer: { js: "})" },
    metafile: true,
    write: false,
    logLevel: "error",
  });
  return { script: outputFiles[0].contents, notices: noticesOf(metafile, CLI) };
}

function addon() {
  const root = dirname(createRequire(join(CLI, "package.json")).resolve("fs-native-extensions"));
  const path = `prebuilds/${process.platform}-${process.arch}/fs-native-extensions.node`;
  const hash = createHash("sha256")
    .update(readFileSync(join(root, path)))
    .digest("hex");
  return {
    addon: join(root, path),
    "addon.json": inScratch("addon.json", JSON.stringify({ name: `addon-${hash.slice(0, 16)}`, path })),
  };
}

try {
  const bundle = join(CLI, "dist/terrace.bundle");
  const { script, notices } = await librariesOf(readFileSync(bundle, "latin1"));
  // An apply's code includes a plan's. The first four bytes are a checksum, which an asset does not need.
  const code = readFileSync(join(CLI, `dist/v8-${process.versions.v8}-${process.arch}-apply.code`)).subarray(4);
  const assets = { bundle, code: inScratch("code", code), libraries: inScratch("libraries", script), ...addon() };
  const output = join(scratch, "blob");
  const settings = {
    main: join(import.meta.dirname, "launcher.cjs"),
    output,
    assets,
    disableExperimentalSEAWarning: true,
  };
  execFileSync(process.execPath, ["--experimental-sea-config", inScratch("settings.json", JSON.stringify(settings))], {
    stdio: "pipe",
  });

  mkdirSync(dirname(target), { recursive: true });
  rmSync(target, { force: true });
  copyFileSync(process.execPath, target);
  chmodSync(target, 0o755);
  const sign = (...args) => process.platform === "darwin" && execFileSync("codesign", [...args, target]);
  sign("--remove-signature");
  await inject(target, "NODE_SEA_BLOB", readFileSync(output), {
    sentinelFuse: "NODE_SEA_FUSE_fce680ab2cc467b6e072b8b5df1996b2",
    machoSegmentName: "NODE_SEA",
  });
  sign("--sign", "-");
  const node = `Node.js ${process.version} (MIT), whose own notices are at https://github.com/nodejs/node/blob/${process.version}/LICENSE`;
  writeFileSync(
    `${target}.LICENSES.txt`,
    [node, readFileSync(join(CLI, "dist/THIRD-PARTY-LICENSES.txt"), "utf8"), notices].join("\n\n"),
  );
  console.log(target);
} finally {
  rmSync(scratch, { recursive: true });
}
