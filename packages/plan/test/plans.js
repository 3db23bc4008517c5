import { State } from "@terrace/state";
import { Value } from "@terrace/values";

export const provider = { module: [], provider: "registry.terraform.io/hashicorp/t" };

export const change = (fields) => ({
  address: { module: [], mode: "managed", type: "t_thing", name: "a", key: undefined },
  provider,
  action: "create",
  before: Value.null(),
  after: Value.null(),
  replacePaths: [],
  createBeforeDestroy: false,
  ...fields,
});

export const planOf = (fields) => ({
  mode: "normal",
  timestamp: new Date("2024-01-02T03:04:05.678Z"),
  variables: new Map(),
  ephemeralVariables: [],
  targets: [],
  excludes: [],
  replace: [],
  changes: [],
  drift: [],
  outputs: [],
  deferred: [],
  checks: [],
  relevantAttributes: [],
  priorState: new State(),
  fileHashes: new Map(),
  errored: false,
  complete: true,
  applyable: true,
  ...fields,
});
