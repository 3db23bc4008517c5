export { buildGraph } from "./build.ts";
export { type CreateFirst, type Deletion, spreadCreateFirst } from "./create-first.ts";
export { shortestCycles } from "./cycles.ts";
export { type Edge, Graph, type Link } from "./graph.ts";
export { type Operation, orderOperations } from "./ordering.ts";
export type { Declaration, ModuleOutline, ModuleUse, NodeKind, Use } from "./outline.ts";
export { descendants, namedAncestors, topologicalOrder, withAncestors } from "./reach.ts";
export { dropExcluded, keepTargets } from "./targeting.ts";
export { type Pace, walk } from "./walk.ts";
