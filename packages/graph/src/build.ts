import { dropSoftEdgesInCycles } from "./cycles.ts";
import { Graph } from "./graph.ts";
import type { Declaration, ModuleOutline, NodeKind, Use } from "./outline.ts";
import { unfold, type Wait } from "./unfold.ts";

interface Module<N> {
  readonly outline: ModuleOutline<N>;
  readonly parent: Module<N> | undefined;
  readonly children: Map<string, Module<N>>;
  readonly members: Map<NodeKind, Map<string, N>>;
}

type Step = <N extends Declaration<N>>(graph: Graph<N>, modules: readonly Module<N>[]) => void;

function indexModules<N extends Declaration<N>>(root: ModuleOutline<N>): Module<N>[] {
  const modules: Module<N>[] = [{ outline: root, parent: undefined, children: new Map(), members: new Map() }];
  for (const module of modules) {
    for (const member of module.outline.members) {
      const named = module.members.get(member.kind) ?? new Map<string, N>();
      module.members.set(member.kind, named.set(member.name, member));
    }
    for (const [name, outline] of module.outline.children) {
      const child = { outline, parent: module, children: new Map(), members: new Map() };
      module.children.set(name, child);
      modules.push(child);
    }
  }
  return modules;
}

const find = <N>(module: Module<N>, kind: NodeKind, name: string): N | undefined => module.members.get(kind)?.get(name);

const wrapModules: Step = (graph, modules) => {
  for (const { outline } of modules) {
    const { expand, close } = outline;
    graph.link(close, expand, { reason: "ends" });
    for (const member of outline.members) {
      graph.link(member, expand, { reason: "is inside" });
      graph.link(close, member, { reason: "includes" });
    }
    for (const child of outline.children.values()) {
      graph.link(child.expand, expand, { reason: "is inside" });
      graph.link(close, child.close, { reason: "includes" });
    }
  }
};

const linkValidations: Step = (graph, modules) => {
  for (const module of modules) {
    for (const [name, validation] of module.members.get("validation") ?? []) {
      const variable = find(module, "variable", name);
      if (variable) graph.link(validation, variable, { reason: "checks" });
    }
  }
};

function waitsOf<N extends Declaration<N>>(user: N, use: Use<N>, module: Module<N>): Wait<N>[] {
  if (use.kind === "node") return [{ node: use.node, soft: false }];
  if (use.kind === "module") {
    const child = module.children.get(use.name);
    return child ? unfold(use, child.outline, find(child, "output", use.output ?? "")) : [];
  }
  const node = find(module, use.kind, use.name);
  if (!node) return [];
  const waits = [{ node, soft: false }];
  // Soft, because a rule may itself read what uses the variable.
  const validation = use.kind === "variable" ? find(module, "validation", use.name) : undefined;
  if (validation && validation !== user) waits.push({ node: validation, soft: true });
  return waits;
}

const linkReferences: Step = (graph, modules) => {
  for (const module of modules) {
    for (const user of [module.outline.expand, ...module.outline.members]) {
      const writtenIn = user.kind === "variable" || user.kind === "expand" ? module.parent : module;
      if (!writtenIn) continue;
      for (const use of user.uses) {
        for (const { node, soft } of waitsOf(user, use, writtenIn)) {
          const { reason = "refers to", range, key } = use;
          graph.link(user, node, { reason, range, key, soft: soft || use.soft === true });
        }
      }
    }
  }
};

const steps: Step[] = [wrapModules, linkValidations, linkReferences, dropSoftEdgesInCycles];

/**
 * Builds the one static graph of a module tree. Uses of undeclared names add no edge.
 * Any cycle that remains is a fault in the configuration: ask `shortestCycles` for it.
 */
export function buildGraph<N extends Declaration<N>>(root: ModuleOutline<N>): Graph<N> {
  const graph = new Graph<N>();
  const modules = indexModules(root);
  for (const step of steps) step(graph, modules);
  return graph;
}
