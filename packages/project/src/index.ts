export type {
  Data,
  InspectedModule,
  InspectedResource,
  InspectedValue,
  Inspection,
  Mask,
  Masked,
} from "@terrace/engine";
export type { InstallEvent, ProjectEvent, ResourceEvent, RunEvent } from "./events.ts";
export { openProject } from "./open.ts";
export type {
  ApplyOptions,
  CallOptions,
  CompareOptions,
  ConsoleOptions,
  DestroyOptions,
  EditOptions,
  ExplainOptions,
  FilterOptions,
  ForceOptions,
  InitOptions,
  InspectOptions,
  LockingOptions,
  PlanningOptions,
  PlanOptions,
  ProjectOptions,
  ProviderChange,
  Question,
  ReplaceProviderOptions,
  TaintOptions,
  TestDirectoryOptions,
  ValidateOptions,
} from "./options.ts";
export type { Project, ProjectState, ProjectWorkspaces } from "./project.ts";
export type {
  ApplyResult,
  Comparison,
  InitResult,
  Outcome,
  Outputs,
  PlanDifference,
  PlannedChange,
  ProjectConsole,
  ProjectPlan,
} from "./results.ts";
export type {
  CoveragePoint,
  TestEvent,
  TestFileResult,
  TestOptions,
  TestResult,
  TestRunResult,
  TestStatus,
  TestSummary,
} from "./testing/model.ts";
