export { withCause } from "./diagnostic.ts";
export { countGraphemes, graphemes, takeGraphemes } from "./graphemes.ts";
export { LONGEST_STRING } from "./limits.ts";
export { refuseUnknownOptions } from "./options.ts";
export { quietRange } from "./quiet-range.ts";
