export { refuseUnknownOptions } from "./options.ts";
