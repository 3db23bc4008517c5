import { type FlagTable, flag } from "./flags.ts";

const [toggle, text] = [flag.switch(""), flag.text("VALUE", "")];
const remote = { "ignore-remote-version": toggle };

/**
 * Terraform's flags that have nothing to do here, by command. Wrappers and pipelines pass them, so they are accepted.
 * Help leaves them out, and docs/wrappers.md lists them.
 */
export const idleFlags: Readonly<Record<string, FlagTable>> = {
  init: { ...remote, target: text },
  "providers lock": { "enable-plugin-cache": toggle },
  refresh: { refresh: toggle, "refresh-only": toggle, destroy: toggle, replace: text },
  compare: { lock: toggle, "lock-timeout": text, "detailed-exitcode": toggle },
  import: { ...remote, target: text },
  console: { target: text },
  graph: { "draw-cycles": toggle, "module-depth": text, verbose: toggle },
  taint: remote,
  untaint: remote,
  "state mv": remote,
  "state rm": remote,
  "state push": remote,
  "state replace-provider": remote,
  "workspace show": { input: toggle, target: text },
};
