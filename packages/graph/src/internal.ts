export { cyclicComponents } from "./cycles.ts";
export { type Gating, type InstanceOperation, linkDependencies, type Step } from "./gates.ts";
export { orderInstances } from "./ordering.ts";
export { RankedQueue } from "./ranked-queue.ts";
export { chainLengths } from "./reach.ts";
