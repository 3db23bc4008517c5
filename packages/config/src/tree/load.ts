import { formatModuleSource } from "@terrace/addrs";
import {
  type Diagnostic,
  error,
  hasErrors,
  limits,
  placeOf,
  type Range,
  type SourceFile,
  span,
  warning,
} from "@terrace/diagnostics";
import type { Value } from "@terrace/values";
import type { FileOptions } from "../files.ts";
import { readInput } from "../inputs.ts";
import type { GivenValue, Module, ModuleCall, ModuleTree } from "../model.ts";
import { readModule } from "../module.ts";
import { onlyStopsRuns, placed, reportThrown } from "../report.ts";
import { checkArguments, checkProviderPassing } from "./call-checks.ts";
import type { ModuleLoader } from "./loader.ts";
import { evaluateSource } from "./sources.ts";
import { StaticEvaluator, type StaticOptions } from "./static-evaluation.ts";
import { checkConstArguments, validateUsedVariables } from "./static-validation.ts";
import { modulesOf } from "./walk.ts";

/** What loading needs. Of the `given` root variables, only those that a source or version uses are read. */
export interface LoadOptions extends StaticOptions, FileOptions {
  readonly loader: ModuleLoader;
  /** Where the root module is, in the loader's form. "." by default. */
  readonly rootDirectory?: string | undefined;
  readonly given: ReadonlyMap<string, GivenValue>;
  /**
   * Loads all that can be, for `inspectTree`: the calls of a module with errors are followed, and what only forbids a run,
   * such as a `required_version`, is a warning among the diagnostics. The tree's `errors` still hold it, so no plan is made.
   */
  readonly tolerant?: boolean | undefined;
  /** `.tfquery.hcl` and `.tfquery.json` files, whose declarations join the root module's. */
  readonly queryFiles?: readonly SourceFile[] | undefined;
}

interface GrowingTree extends ModuleTree {
  readonly children: Map<string, ModuleTree>;
}

interface LoadedModule {
  readonly module: Module;
  readonly diagnostics: readonly Diagnostic[];
}

/**
 * Loads the root module and all that it calls. The calls of a module that has errors are not followed. Bad input never
 * makes it reject: the tree holds what could be read, and its `errors` are those among the diagnostics.
 */
export async function loadConfiguration(
  options: LoadOptions,
): Promise<{ tree: ModuleTree; diagnostics: Diagnostic[] }> {
  const loading = new Loading(options);
  const { rootDirectory: directory = "." } = options;
  const { module, diagnostics } = await loading.read(directory, undefined);
  const tree: GrowingTree = { path: [], directory, module, children: new Map() };
  const below = hasErrors(diagnostics) && !options.tolerant ? [] : await loading.addChildren(tree);
  const all = withoutRepeats([...diagnostics, ...below]);
  // The children already point to this object, so it is completed and not copied.
  Object.assign(tree, {
    errors: all.filter(({ severity }) => severity === "error"),
    isEmpty: module.files.length === 0,
    given: new Map(options.given),
    sourceVariables: loading.sourceVariables(tree),
  } satisfies Partial<ModuleTree>);
  const eased = (one: Diagnostic): Diagnostic => (onlyStopsRuns(one) ? { ...one, severity: "warning" } : one);
  return { tree, diagnostics: options.tolerant ? all.map(eased) : all };
}

/** A module that is called many times has its problems once. */
function withoutRepeats(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const keyOf = ({ summary, detail, range }: Diagnostic) =>
    [summary, detail, range?.file.name, range?.start].join("\n");
  return [...new Map(diagnostics.map((diagnostic) => [keyOf(diagnostic), diagnostic])).values()];
}

const identityOf = ({ source, directory }: ModuleTree): string =>
  source && source.kind !== "local" ? formatModuleSource(source) : directory;

/** The levels from the nearest ancestor that is the same module down to this one; empty if there is none. */
function recursionIn(tree: ModuleTree): ModuleTree[] {
  const loop = [tree];
  for (let level = tree.parent; level; level = level.parent) {
    if (identityOf(level) === identityOf(tree)) return loop.reverse();
    loop.push(level);
  }
  return [];
}

function tooDeep(tree: ModuleTree, call: ModuleCall): Diagnostic {
  const loop = recursionIn(tree).flatMap((level) =>
    level.call ? `"${level.call.name}" at ${placeOf(level.call.range)}` : [],
  );
  const cause = loop.length > 0 ? ` These calls lead back to themselves without end: ${loop.join(", ")}.` : "";
  return error("Module calls are nested too deeply", `The limit is ${limits.moduleDepth} levels.${cause}`, call.source);
}

class Loading {
  private readonly options: LoadOptions;
  private readonly evaluator: StaticEvaluator;
  private readonly modules = new Map<string, Promise<LoadedModule>>();
  /** Set by an error after which nothing more should be fetched. */
  private stopped = false;

  constructor(options: LoadOptions) {
    this.options = options;
    this.evaluator = new StaticEvaluator(options, (variable, problems) => {
      const given = options.given.get(variable.name);
      return given && readInput(variable, given, problems);
    });
  }

  async read(directory: string, range: Range | undefined): Promise<LoadedModule> {
    const loading = this.modules.get(directory) ?? this.parse(directory);
    this.modules.set(directory, loading);
    const { module, diagnostics } = await loading;
    return { module, diagnostics: diagnostics.map((diagnostic) => placed(diagnostic, range)) };
  }

  sourceVariables(root: ModuleTree): Map<string, Value> {
    const sources = modulesOf(root).flatMap(({ parent, call }) =>
      parent && call
        ? [call.source, call.version ?? []].flat().map((expression) => ({ tree: parent, expression }))
        : [],
    );
    return this.evaluator.rootVariablesBehind(sources);
  }

  private async parse(directory: string): Promise<LoadedModule> {
    const problems: Diagnostic[] = [];
    const listing = await this.options.loader
      .readDirectory(directory)
      .catch((thrown) => reportThrown(thrown, undefined, problems));
    const { rootDirectory = ".", queryFiles, tolerant } = this.options;
    const added = directory === rootDirectory ? queryFiles : undefined;
    const { module, diagnostics } = readModule(listing?.files ?? [], this.options, tolerant === true, added);
    return { module, diagnostics: [...problems, ...(listing?.diagnostics ?? []), ...diagnostics] };
  }

  /** Results are kept in the order of the calls, whichever finishes first. */
  async addChildren(tree: GrowingTree): Promise<Diagnostic[]> {
    // Depth first, a recursion that branches meets the depth limit before it can multiply.
    const oneAtATime = recursionIn(tree).length > 0;
    const loads: { problems: Diagnostic[]; child: Promise<ModuleTree | undefined> }[] = [];
    for (const call of tree.module.calls.values()) {
      const problems: Diagnostic[] = [];
      const child = this.loadChild(tree, call, problems);
      loads.push({ problems, child });
      if (oneAtATime) await child;
    }
    for (const child of await Promise.all(loads.map((load) => load.child)))
      if (child?.call) tree.children.set(child.call.name, child);
    return loads.flatMap(({ problems }) => problems);
  }

  private async loadChild(
    parent: ModuleTree,
    call: ModuleCall,
    problems: Diagnostic[],
  ): Promise<ModuleTree | undefined> {
    const { tolerant } = this.options;
    if (this.stopped && (!tolerant || recursionIn(parent).length > 0)) return undefined;
    const wanted = evaluateSource(this.evaluator, parent, call, problems);
    const fatal =
      parent.path.length < limits.moduleDepth ? validateUsedVariables(this.evaluator) : [tooDeep(parent, call)];
    problems.push(...fatal);
    this.stopped ||= fatal.length > 0;
    if (!wanted || fatal.length > 0 || (this.stopped && wanted.source.kind !== "local")) return undefined;

    const { source, sourceText, constraints, versionConstraint } = wanted;
    const path = [...parent.path, call.name];
    const places = {
      range: span(call.source),
      callRange: call.range,
      versionRange: call.version && span(call.version),
    };
    const location = await this.options.loader
      .locate({ path, source, constraints, parentDirectory: parent.directory, ...places })
      .catch((thrown) => reportThrown(thrown, call.range, problems));
    if (!location) return undefined;
    const { directory, version } = location;
    const { module, diagnostics } = await this.read(directory, call.source);
    const tree: GrowingTree = {
      path,
      directory,
      module,
      parent,
      call,
      source,
      sourceText,
      version,
      versionConstraint,
      children: new Map(),
    };
    for (const diagnostic of diagnostics) problems.push(diagnostic);
    if (hasErrors(diagnostics) && !tolerant) return tree;

    checkArguments(call, module, problems);
    checkConstArguments(this.evaluator, tree, problems);
    const canDescend = tolerant || !hasErrors(problems);
    checkProviderPassing(tree, call, parent.module, problems);
    for (const { range } of module.encryption ?? [])
      problems.push(
        warning("Encryption configuration ignored", "Only the root module's encryption block is used.", range),
      );
    if (module.backend)
      problems.push(
        warning("Backend configuration ignored", "Only the root module's backend is used.", module.backend.range),
      );
    if (canDescend) for (const diagnostic of await this.addChildren(tree)) problems.push(diagnostic);
    return tree;
  }
}
