export { type ServerOptions, serve } from "./server.ts";
