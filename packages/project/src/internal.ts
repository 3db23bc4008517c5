// For the command. Anything here may change in any release. All that is heavy loads on first use.
export { diagnosticsOf, failure } from "./call/failure.ts";
export type { Frontend, InterruptHandlers, Interrupts, StateFiles } from "./call/frontend.ts";
export { type CommandProject, openForCommand } from "./command-project.ts";
export type { FormattedFile } from "./configuration/format.ts";
export type { ModuleCall, ProviderNeeds } from "./configuration/outline.ts";

export const loadTestMessages = () => import("./testing/reports/messages.ts");
export const loadMockedModule = () => import("./testing/mocked-module.ts");
export { PLAN_DETAILS, type PlanDetails } from "./operations/plan-details.ts";
export type { MockedCallOptions, MockedModule, MockedModuleOptions } from "./testing/mocked-module.ts";
export const loadInstalled = () => import("./editing/installation.ts");
export type { Installed } from "./editing/installation.ts";
