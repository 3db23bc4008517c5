import type { ModuleInstance } from "@terrace/addrs";
import type { ModuleTree } from "@terrace/config";
import { type Diagnostic, error, type Range } from "@terrace/diagnostics";
import { type Evaluated, evaluateBody, evaluateExpression, type Scope } from "@terrace/evaluator";
import type { Body, Expression } from "@terrace/parser";
import type { BlockSchema } from "@terrace/schema";
import type { Value } from "@terrace/values";
import type { EngineEvent, Environment } from "../environment.ts";
import type { Program } from "../program/program.ts";
import { CheckLog } from "./check-log.ts";
import { Frame } from "./frame.ts";
import { type Harness, harnessOf } from "./harness.ts";
import { Limiter } from "./limiter.ts";
import type { Mode } from "./mode.ts";
import { ProviderConfigs } from "./provider-configs.ts";
import { ProviderFunctions } from "./provider-functions.ts";
import { Report } from "./report.ts";
import { Totals } from "./totals.ts";

const DEFAULT_PARALLELISM = 10;

/** The state of one walk: its module instances, its providers and what it has to report. */
export class Run {
  readonly environment: Environment;
  readonly program: Program;
  readonly mode: Mode;
  readonly harness: Harness | undefined;
  readonly report: Report;
  readonly root: Frame;
  /** Every instance of each module, once its call has been expanded. */
  readonly frames = new Map<ModuleTree, Frame[]>();
  readonly checks = new CheckLog();
  readonly functions: ProviderFunctions;
  readonly providers: ProviderConfigs;
  readonly totals: Totals;
  readonly parallelism: number;
  readonly #limiter: Limiter;

  constructor(environment: Environment, program: Program, mode: Mode, report = new Report()) {
    this.environment = environment;
    this.program = program;
    this.mode = mode;
    this.report = report;
    this.root = new Frame(program.tree);
    this.frames.set(program.tree, [this.root]);
    this.functions = new ProviderFunctions(environment.providers, program.schemas);
    this.providers = new ProviderConfigs(environment.providers, report);
    this.totals = new Totals(report);
    this.parallelism = environment.parallelism ?? DEFAULT_PARALLELISM;
    this.#limiter = new Limiter(this.parallelism);
    this.harness = harnessOf(environment);
    this.harness?.began?.(this);
  }

  framesOf(tree: ModuleTree): readonly Frame[] {
    return this.frames.get(tree) ?? [];
  }

  /** The module instance at an address, if the configuration still has it. */
  frameAt(address: ModuleInstance): Frame | undefined {
    let frame: Frame | undefined = this.root;
    for (const { name, key } of address) frame = frame?.calls.get(name)?.frames.get(key);
    return frame?.placeholder ? undefined : frame;
  }

  emit(event: EngineEvent): void {
    this.environment.onEvent?.(event);
  }

  /** Halts on an error. */
  async evaluate(expression: Expression, scope: Scope): Promise<Value> {
    this.totals.haltIfPastLimit();
    return this.#checked(await this.functions.settle(() => evaluateExpression(expression, scope)), expression);
  }

  /** Halts on an error. */
  async evaluateBody(body: Body, schema: BlockSchema, scope: Scope): Promise<Value> {
    this.totals.haltIfPastLimit();
    return this.#checked(await this.functions.settle(() => evaluateBody(body, schema, scope)), body);
  }

  haltIfInterrupted(): void {
    if (this.environment.signal?.aborted) this.report.halt(interrupted());
  }

  /** Does the work for each item within the run's parallelism, before any of a lower rank. One failure stops no other. */
  async inParallel<T>(
    items: readonly T[],
    work: (item: T, index: number) => Promise<unknown>,
    range?: Range,
    rank?: number,
  ): Promise<boolean> {
    let ok = true;
    const task = async (item: T, index: number): Promise<void> => {
      try {
        this.haltIfInterrupted();
        await work(item, index);
      } catch (thrown) {
        ok = this.report.caught(thrown, range);
      }
    };
    await this.#limiter.forEach(items, task, rank);
    return ok;
  }

  #checked({ value, diagnostics }: Evaluated, range: Range): Value {
    this.report.check(diagnostics);
    this.totals.addValue(value, range);
    return value;
  }
}

const interrupted = (): Diagnostic =>
  error("Operation cancelled", "Terrace was interrupted, so it finished what was running and started nothing more.");
