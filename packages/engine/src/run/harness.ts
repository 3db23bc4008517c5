import type { ProviderConfig, ResourceInstance } from "@terrace/addrs";
import type { Condition } from "@terrace/config";
import type { Diagnostic } from "@terrace/diagnostics";
import type { Scope } from "@terrace/evaluator";
import type { Provider } from "@terrace/providers";
import type { Schemas } from "@terrace/schema";
import type { CheckStatus, State } from "@terrace/state";
import type { Value } from "@terrace/values";
import type { Environment } from "../environment.ts";
import { Program } from "../program/program.ts";
import type { Frame } from "./frame.ts";
import type { Report } from "./report.ts";
import type { Run } from "./run.ts";

/** How one condition fared for one instance. */
export interface Judgement {
  readonly condition: Condition;
  /** Such as `module.a.var.size`. */
  readonly address: string;
  readonly status: CheckStatus;
  /** What is reported because it is false, or in a check block because it is not known. */
  readonly complaint: Diagnostic | undefined;
}

/** Where a test reaches into a plan or an apply, whatever the mode. An ordinary operation has none. */
export interface Harness {
  /** In place of building the program. */
  programOf?(schemas: Schemas, state: State): Program;
  /** In place of the validation before a plan. */
  validate?(program: Program, report: Report): Promise<void>;
  began?(run: Run): void;
  /** The value of a provider block that a test file supplies. */
  settingsOf?(config: ProviderConfig): Value | undefined;
  /** Who answers for an instance. `configured` gives the provider that would. */
  providerFor?(
    address: ResourceInstance,
    config: ProviderConfig,
    configured: () => Promise<Provider>,
  ): Promise<Provider>;
  /** Gives a module instance its outputs and says so, if nothing inside it is to be evaluated. */
  replacesModule?(frame: Frame): boolean;
  readonly branched?: Scope["onBranch"];
  judged?(judgement: Judgement): void;
}

const HARNESS = Symbol("harness");

export const withHarness = (environment: Environment, harness: Harness): Environment =>
  Object.assign({}, environment, { [HARNESS]: harness });

export const harnessOf = (environment: Environment & { readonly [HARNESS]?: Harness }): Harness | undefined =>
  environment[HARNESS];

export const programFor = (environment: Environment, schemas: Schemas, state: State): Program =>
  harnessOf(environment)?.programOf?.(schemas, state) ?? new Program(environment.tree, schemas, state);
