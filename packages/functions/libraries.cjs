// Evaluation is synchronous, so `import()` cannot help, and these take longer to load than most plans take to run.
// With `require`, Node and bundlers alike run a library only when a function first asks for it.
const once = (load) => {
  let library;
  return () => {
    library ??= load();
    return library;
  };
};

exports.bcryptLibrary = once(() => require("bcryptjs"));
exports.crcLibrary = once(() => require("crc-32"));
exports.inflateLibrary = once(() => require("fflate/browser"));
exports.legacyHashLibrary = once(() => require("@noble/hashes/legacy.js"));
exports.regexLibrary = once(() => require("re2js"));
exports.sha2Library = once(() => require("@noble/hashes/sha2.js"));
exports.yamlLibrary = once(() => require("yaml"));
