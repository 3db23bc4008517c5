export { countGraphemes, graphemes, takeGraphemes } from "./graphemes.ts";
export { refuseUnknownOptions } from "./options.ts";
