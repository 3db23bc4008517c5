export function bcryptLibrary(): typeof import("bcryptjs");
export function crcLibrary(): typeof import("crc-32");
export function inflateLibrary(): typeof import("fflate/browser");
export function legacyHashLibrary(): typeof import("@noble/hashes/legacy.js", { with: { "resolution-mode": "import" }});
export function regexLibrary(): typeof import("re2js");
export function sha2Library(): typeof import("@noble/hashes/sha2.js", { with: { "resolution-mode": "import" }});
export function yamlLibrary(): typeof import("yaml");
