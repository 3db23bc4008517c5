import { formatResource, type ResourceInstance } from "@terrace/addrs";
import type { Condition, Module, ModuleTree } from "@terrace/config";
import { positionAt, type Range } from "@terrace/diagnostics";
import type { TrialObserver } from "@terrace/engine/internal";
import { type Body, type ConditionalExpression, childrenOf, type Expression, parseFile } from "@terrace/parser";
import type { CoveragePoint } from "./model.ts";
import type { Suite } from "./suite.ts";

type Point = { -readonly [Field in keyof CoveragePoint]: CoveragePoint[Field] };

/** One result of a conditional. */
interface Arm {
  readonly point: Point;
  /** The results inside it that were just chosen, and that count only if it is chosen too. */
  pending: Point[];
}

interface Conditional {
  readonly arms: readonly [whenTrue: Arm, whenFalse: Arm];
  readonly around: Arm | undefined;
}

/** A module may be parsed more than once, so things are known by their places. */
const keyOf = ({ file, start, end }: Range): string => `${file.name}:${start}:${end}`;

const expressionsIn = (body: Body): Expression[] =>
  body.kind === "native"
    ? [
        ...body.attributes.map(({ expression }) => expression),
        ...body.blocks.flatMap((block) => expressionsIn(block.body)),
      ]
    : [];

/** Counts what the runs reach of the root module and the local modules that it calls. */
export class Coverage implements TrialObserver {
  readonly #points: Point[] = [];
  readonly #blocks = new Map<string, Point>();
  readonly #conditionals = new Map<string, Conditional>();

  constructor({ configuration }: Suite) {
    const trees = [configuration.tree];
    for (const { children } of trees)
      trees.push(...[...children.values()].filter(({ source }) => source?.kind === "local"));
    for (const module of new Set(trees.map((tree) => tree.module))) this.#addModule(module);
  }

  reached(root: ModuleTree, address: ResourceInstance): void {
    const tree = address.module.reduce<ModuleTree | undefined>((at, { name }) => at?.children.get(name), root);
    this.#hit(tree?.module.resources.get(formatResource(address))?.range);
  }

  judged({ condition, status }: Parameters<TrialObserver["judged"]>[0]): void {
    if (status === "fail") this.#hit(condition.range);
  }

  /** Both results of a conditional are evaluated, inner ones first. So a choice waits for those around it to agree. */
  branched(node: ConditionalExpression, truth: boolean | undefined): void {
    const conditional = this.#conditionals.get(keyOf(node));
    if (!conditional) return;
    const { arms, around } = conditional;
    const arm = truth === undefined ? undefined : arms[truth ? 0 : 1];
    for (const point of arm ? [arm.point, ...arm.pending] : []) {
      if (around) around.pending.push(point);
      else point.hits++;
    }
    for (const each of arms) each.pending = [];
  }

  report(): readonly CoveragePoint[] {
    return this.#points.toSorted((a, b) => (a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1));
  }

  #hit(range: Range | undefined): void {
    const point = range && this.#blocks.get(keyOf(range));
    if (point) point.hits++;
  }

  #add(kind: Point["kind"], { file, start }: Range, subject: string): Point {
    const point = { kind, file: file.name, line: positionAt(file, start).line, subject, hits: 0 };
    this.#points.push(point);
    return point;
  }

  #addModule({ resources, variables, outputs, checks, files }: Module): void {
    const addConditions = (conditions: readonly Condition[], subject: string): void => {
      for (const { range } of conditions) this.#blocks.set(keyOf(range), this.#add("condition", range, subject));
    };
    for (const [name, { range, preconditions, postconditions }] of resources) {
      this.#blocks.set(keyOf(range), this.#add("resource", range, name));
      addConditions(preconditions, `a precondition of ${name}`);
      addConditions(postconditions, `a postcondition of ${name}`);
    }
    for (const { name, validations } of variables.values()) addConditions(validations, `a validation of var.${name}`);
    for (const { name, preconditions } of outputs.values())
      addConditions(preconditions, `a precondition of output.${name}`);
    for (const { name, asserts } of checks.values()) addConditions(asserts, `an assertion of check.${name}`);
    this.#addConditionals(files.flatMap((file) => expressionsIn(parseFile(file).body)));
  }

  #addConditionals(expressions: readonly Expression[]): void {
    const queue = expressions.map((node): [Expression, Arm | undefined] => [node, undefined]);
    for (const [node, around] of queue) {
      if (node.kind !== "conditional") {
        for (const child of childrenOf(node)) queue.push([child, around]);
        continue;
      }
      const armOf = (result: Expression, name: string): Arm => ({
        point: this.#add("branch", result, `the ${name} result`),
        pending: [],
      });
      const arms = [armOf(node.whenTrue, "true"), armOf(node.whenFalse, "false")] as const;
      this.#conditionals.set(keyOf(node), { arms, around });
      queue.push([node.condition, around], [node.whenTrue, arms[0]], [node.whenFalse, arms[1]]);
    }
  }
}
