import type { Constraints, ModuleSource, ResourceInstance, Target } from "@terrace/addrs";
import type { Diagnostic, Range, SourceFile } from "@terrace/diagnostics";
import type { Attribute, Body, Expression } from "@terrace/parser";
import type { Condition, PassedProvider, Variable } from "../model.ts";

/** Values for an object's computed attributes, or for a module's outputs. */
export interface GivenValues {
  readonly values: Expression | undefined;
  /** They are known in a plan, and not only after the apply. */
  readonly duringPlan: boolean;
  readonly range: Range;
}

/** An `override_resource`, `override_data` or `override_module` block. */
export interface Override extends GivenValues {
  readonly target: Target;
}

/** What a `mock_provider` block or a mock file holds. */
export interface MockData {
  /** By `managed.TYPE` or `data.TYPE`. */
  readonly defaults: ReadonlyMap<string, GivenValues>;
  /** By target. */
  readonly overrides: ReadonlyMap<string, Override>;
}

/** A test file's `provider` or `mock_provider` block. */
export interface TestProvider {
  readonly name: string;
  readonly alias: string | undefined;
  readonly range: Range;
  /** Empty for a mock. */
  readonly body: Body;
  readonly mock?: MockData | undefined;
}

/** A run's `module` block. */
export interface HelperCall {
  readonly source: ModuleSource;
  readonly constraints: Constraints | undefined;
  readonly range: Range;
}

/** An entry of `expect_failures`. Without a key, a resource's address stands for any of its instances. */
export interface ExpectedFailure {
  readonly address: string;
  readonly range: Range;
}

/** A `run` block. */
export interface RunBlock {
  readonly name: string;
  readonly range: Range;
  readonly command: "plan" | "apply";
  readonly options: {
    readonly mode: "normal" | "refresh-only";
    readonly refresh: boolean;
    readonly targets: readonly Target[];
    readonly replace: readonly ResourceInstance[];
  };
  readonly variables: ReadonlyMap<string, Attribute>;
  readonly module: HelperCall | undefined;
  /** Empty if the run takes all of its file's. */
  readonly providers: readonly PassedProvider[];
  readonly asserts: readonly Condition[];
  readonly expectedFailures: readonly ExpectedFailure[];
  readonly overrides: ReadonlyMap<string, Override>;
  readonly stateKey: string;
  readonly parallel: boolean;
  /** Errors that keep this run's file from starting, but no other file. */
  readonly faults: readonly Diagnostic[];
}

/** A `.tftest.hcl` file, or one of its kin. */
export interface TestFile {
  readonly source: SourceFile;
  readonly declarations: ReadonlyMap<string, Variable>;
  readonly variables: ReadonlyMap<string, Attribute>;
  /** By `aws` or `aws.east`. */
  readonly providers: ReadonlyMap<string, TestProvider>;
  readonly overrides: ReadonlyMap<string, Override>;
  readonly runs: readonly RunBlock[];
}
