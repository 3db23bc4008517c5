import type { GraphNode, GraphView } from "@terrace/plan";
import { numberedIds } from "./diagram.ts";
import { printable } from "./style.ts";

/** One shape of the drawing. */
interface Box {
  readonly id: string;
  readonly module: string;
  readonly lines: readonly string[];
  readonly style: keyof typeof FILLS;
}

interface Notation {
  readonly header: readonly string[];
  readonly footer: readonly string[];
  box(box: Box): string;
  edge(from: string, to: string): string;
  open(module: string, label: string): string[];
  readonly close: string;
}

const FILLS = { managed: "#dbeafe", data: "#f3f4f6", ephemeral: "#fef3c7", module: "#dcfce7", unused: "#ffffff" };

const inDot = (text: string): string =>
  printable(text).replace(/["\\]/g, "\\$&").replaceAll("&", "&amp;").replace(/\s/g, " ");

const dot = (): Notation => ({
  header: [
    "digraph G {",
    '  graph [rankdir = "RL", nodesep = 0.15, ranksep = 0.6, fontname = "sans-serif", labeljust = "l", color = "#9ca3af", style = "rounded"];',
    '  node [shape = rect, style = "rounded,filled", color = "#6b7280", fontname = "sans-serif", fontsize = 12, height = 0.3, margin = "0.12,0.05"];',
    '  edge [color = "#6b7280", arrowsize = 0.6];',
  ],
  footer: ["}"],
  box: ({ id, lines, style }) =>
    `"${inDot(id)}" [label = "${lines.map((line) => `${inDot(line)}\\l`).join("")}", fillcolor = "${FILLS[style]}"${style === "unused" ? ', style = "rounded,dashed"' : ""}];`,
  edge: (from, to) => `"${inDot(from)}" -> "${inDot(to)}";`,
  open: (module, label) => [`subgraph "cluster_${inDot(module)}" {`, `  label = "${inDot(label)}";`],
  close: "}",
});

const inMermaid = (text: string): string =>
  printable(text).replace(/[^\p{L}\p{N} _.,×?()-]/gu, (one) => `#${one.codePointAt(0)};`);

function mermaid(): Notation {
  const idOf = numberedIds();
  return {
    header: ["flowchart RL"],
    footer: Object.entries(FILLS).map(([style, fill]) => `  classDef ${style} fill:${fill},stroke:#6b7280,color:#000`),
    box: ({ id, lines, style }) => `${idOf(id)}("${lines.map(inMermaid).join("<br>")}"):::${style}`,
    edge: (from, to) => `${idOf(from)} --> ${idOf(to)}`,
    open: (module, label) => [`subgraph ${idOf(`in ${module}`)}["${inMermaid(label)}"]`],
    close: "end",
  };
}

const labelOf = ({ name, instances }: GraphNode): string =>
  instances === 1 || instances === 0 ? name : `${name} ×${instances ?? "?"}`;

function boxOf(node: GraphNode, parents: ReadonlySet<string>): Box {
  const { id, module, kind, instances, resources } = node;
  if (kind !== "module") return { id, module, lines: [labelOf(node)], style: kind };
  const content = instances === 0 ? "no instances" : `${resources} block${resources === 1 ? "" : "s"}`;
  return {
    id,
    module: parents.has(id) ? id : module,
    lines: [labelOf(node), content],
    style: instances === 0 ? "unused" : "module",
  };
}

/** Fewer resources than this are drawn one by one, even if they have the same neighbours. */
const FEWEST_MERGED = 3;

/** Resources of one module that need the same and are needed by the same share a box, and so their arrows. */
function merged({ nodes, edges }: GraphView): { boxes: Box[]; edges: GraphView["edges"] } {
  const neighbours = new Map(nodes.map(({ id }) => [id, [] as string[]]));
  for (const { from, to } of edges) {
    neighbours.get(from)?.push(`>${to}`);
    neighbours.get(to)?.push(`<${from}`);
  }
  const parents = new Set(nodes.map(({ module }) => module));
  const alike = new Map<string, Box[]>();
  for (const node of nodes) {
    const key =
      node.kind === "module" ? node.id : JSON.stringify([node.module, node.kind, neighbours.get(node.id)?.sort()]);
    alike.set(key, [...(alike.get(key) ?? []), boxOf(node, parents)]);
  }
  const boxes = [...alike.values()].flatMap((group) =>
    group.length < FEWEST_MERGED ? group : { ...(group[0] as Box), lines: group.flatMap(({ lines }) => lines) },
  );
  const drawn = new Set(boxes.map(({ id }) => id));
  return { boxes, edges: edges.filter(({ from, to }) => drawn.has(from) && drawn.has(to)) };
}

function linesOf(boxes: readonly Box[], module: string, notation: Notation): string[] {
  const prefix = module && `${module}.`;
  const childOf = (box: Box): string => box.module.slice(prefix.length).split(".", 2).join(".");
  const inner = boxes.filter((box) => box.module !== module);
  const nested = [...new Set(inner.map(childOf))].flatMap((child) => [
    ...notation.open(prefix + child, child),
    ...linesOf(
      inner.filter((box) => childOf(box) === child),
      prefix + child,
      notation,
    ),
    notation.close,
  ]);
  return [...boxes.filter((box) => box.module === module).map(notation.box), ...nested].map((line) => `  ${line}`);
}

/** A view as Graphviz's DOT or as a Mermaid flowchart. An arrow points at what is needed, and `×` gives the instances. */
export function renderGraphView(view: GraphView, format: "dot" | "mermaid"): string {
  const notation = format === "dot" ? dot() : mermaid();
  const { boxes, edges } = merged(view);
  const shapes = linesOf(boxes, "", notation);
  const arrows = edges.map(({ from, to }) => `  ${notation.edge(from, to)}`);
  return [...notation.header, ...shapes, ...arrows, ...notation.footer].join("\n");
}
