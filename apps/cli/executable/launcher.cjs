// The main script of the single executable. All else that it runs is among its assets.
const { existsSync, mkdirSync, renameSync, writeFileSync } = require("node:fs");
const { dirname, isAbsolute, join } = require("node:path");
const { getAsset } = require("node:sea");
const { Script } = require("node:vm");

const asset = (name) => Buffer.from(getAsset(name));

/** A native addon loads only from a file. It goes where the bundle looks for it: in a package beside `filename`. */
function placeAddon() {
  const { name, path } = JSON.parse(asset("addon.json"));
  const given = process.env.XDG_CACHE_HOME;
  try {
    const folder = join(
      given && isAbsolute(given) ? given : join(require("node:os").homedir(), ".cache"),
      "terrace",
      name,
    );
    const [main, addon] = ["index.js", path].map((file) => join(folder, "node_modules/fs-native-extensions", file));
    if (!existsSync(addon)) {
      mkdirSync(dirname(addon), { recursive: true, mode: 0o700 });
      writeFileSync(main, "");
      writeFileSync(`${addon}.${process.pid}`, asset("addon"), { flush: true });
      renameSync(`${addon}.${process.pid}`, addon);
    }
    return join(folder, "terrace");
  } catch {
    // Only a local state's lock needs it, whose error then says so.
    return process.execPath;
  }
}

const filename = placeAddon();

function run(source, cachedData) {
  const module = { exports: {} };
  new Script(source, { filename, cachedData }).runInThisContext()(load, module, filename);
  return module.exports;
}

let libraries;

function load(name) {
  if (require("node:module").isBuiltin(name)) return require(name);
  libraries ??= run(asset("libraries").toString());
  if (Object.hasOwn(libraries, name)) return libraries[name]();
  // Libraries try for optional packages, and expect this error.
  throw Object.assign(new Error(`Cannot find module '${name}'`), { code: "MODULE_NOT_FOUND" });
}

run(asset("bundle").toString("latin1"), asset("code"));
