// Runs the bundle from V8's compiled form of it, which halves the time to start. Node 20 has no such cache of its own.
const fs = require("node:fs");
const { dirname, isAbsolute, join, resolve } = require("node:path");
const { Script } = require("node:vm");
const { crc32 } = require("node:zlib");

const CHECKSUM_SIZE = 4;
/** Loading a cache takes as long as it is large, so these commands each have their own. The others use the plan's. */
const CACHE_OF_COMMAND = new Map([
  ["plan", "plan"],
  ["apply", "apply"],
  ["destroy", "apply"],
  ["test", "test"],
]);

/** V8 trusts cached code blindly, so the checksum covers both it and the source that it was made from. */
function readCache(path, sourceSum) {
  try {
    const bytes = fs.readFileSync(path);
    const code = bytes.subarray(CHECKSUM_SIZE);
    return bytes.readUInt32BE(0) === crc32(code, sourceSum) ? code : undefined;
  } catch {
    return undefined;
  }
}

function writeCache(path, code, sourceSum) {
  const checksum = Buffer.alloc(CHECKSUM_SIZE);
  checksum.writeUInt32BE(crc32(code, sourceSum));
  const draft = `${path}.${process.pid}`;
  try {
    fs.mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    fs.writeFileSync(draft, Buffer.concat([checksum, code]));
    fs.renameSync(draft, path);
  } catch {
    // A read-only or full disk only makes the next start slower.
  }
}

function userCacheFolder() {
  const given = process.env.XDG_CACHE_HOME;
  return join(given && isAbsolute(given) ? given : join(require("node:os").homedir(), ".cache"), "terrace", "code");
}

/** The build leaves caches beside the bundle. Another version of Node makes its own, in the user's cache folder. */
function compile(filename, extendsCache) {
  const bytes = fs.readFileSync(filename);
  const source = bytes.toString("latin1");
  if (process.env.TERRACE_CACHE === "off") return new Script(source, { filename });
  const sum = crc32(bytes);
  const kind = CACHE_OF_COMMAND.get(process.argv.slice(2).find((word) => !word.startsWith("-")));
  const name = `v8-${process.versions.v8}-${process.arch}-${kind ?? "plan"}.code`;
  const own = () => join(userCacheFolder(), name);
  const shipped = join(dirname(filename), name);
  const cachedData = readCache(shipped, sum) ?? readCache(own(), sum);
  const script = new Script(source, { filename, cachedData });
  // Only functions that have run are in a cache, so it is made by the commands that run the most.
  const isMissing = !cachedData || script.cachedDataRejected;
  if (extendsCache || (isMissing && kind)) {
    const path = extendsCache ? shipped : own();
    process.once("exit", () => {
      // A cache is stamped with V8's flags, so the one that the command turned off must be as at the next start.
      require("node:v8").setFlagsFromString("--turbo-inlining");
      writeCache(path, script.createCachedData(), sum);
    });
  }
  return script;
}

/** Node stops following symbolic links, as pnpm makes them, if the last file that was looked at is a pipe or a socket. */
function requireThroughLinks(name) {
  if (!name.startsWith("node:")) fs.statSync(__filename);
  return require(name);
}

/** With `extendsCache`, which is for the build, what this run compiles joins the cache beside the bundle. */
exports.run = (bundle, { extendsCache = false } = {}) => {
  const filename = resolve(bundle);
  const load = (name) => requireThroughLinks(name.startsWith("./") ? join(dirname(filename), name) : name);
  compile(filename, extendsCache).runInThisContext()(load, { exports: {} }, filename);
};
