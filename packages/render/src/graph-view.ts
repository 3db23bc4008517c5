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
  box(box: Box, colour: string): string;
  /** `colour` is that of the outline of `to`. */
  edge(from: string, to: Box, colour: string): string;
  open(module: string, label: string): string[];
  readonly close: string;
}

const FILLS = { managed: "#dbeafe", data: "#f3f4f6", ephemeral: "#fef3c7", module: "#dcfce7", unused: "#ffffff" };

const inDot = (text: string): string =>
  printable(text).replace(/["\\]/g, "\\$&").replaceAll("&", "&amp;").replace(/\s/g, " ");

const dot = (): Notation => ({
  header: [
    "digraph G {",
    '  graph [rankdir = "RL", nodesep = 0.2, ranksep = 0.9, newrank = true, fontname = "sans-serif", labeljust = "l", color = "#9ca3af", style = "rounded"];',
    '  node [shape = rect, style = "rounded,filled", fontname = "sans-serif", fontsize = 12, height = 0.3, margin = "0.12,0.05"];',
    "  edge [arrowsize = 0.6];",
  ],
  footer: ["}"],
  box: ({ id, lines, style }, colour) =>
    `"${inDot(id)}" [label = "${lines.map((line) => `${inDot(line)}\\l`).join("")}", color = "${colour}", fillcolor = "${FILLS[style]}"${style === "unused" ? ', style = "rounded,dashed"' : ""}];`,
  edge: (from, { id, style }, colour) =>
    `"${inDot(from)}" -> "${inDot(id)}" [color = "${colour}"${style === "data" ? ', style = "dashed"' : ""}${style === "module" ? "" : ', tailport = "w", headport = "e"'}];`,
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
    edge: (from, { id, style }) => `${idOf(from)} ${style === "data" ? "-.->" : "-->"} ${idOf(id)}`,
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
    style: instances === 0 || (resources === 0 && !parents.has(id)) ? "unused" : "module",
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
    const box = boxOf(node, parents);
    if (!alike.get(key)?.push(box)) alike.set(key, [box]);
  }
  const boxes = [...alike.values()].flatMap((group) =>
    group.length < FEWEST_MERGED ? group : { ...(group[0] as Box), lines: group.flatMap(({ lines }) => lines) },
  );
  const drawn = new Set(boxes.map(({ id }) => id));
  return { boxes, edges: edges.filter(({ from, to }) => drawn.has(from) && drawn.has(to)) };
}

function linesOf(boxes: readonly Box[], module: string, notation: Notation, draw: (box: Box) => string): string[] {
  const prefix = module && `${module}.`;
  const childOf = (box: Box): string => box.module.slice(prefix.length).split(".", 2).join(".");
  const inner = boxes.filter((box) => box.module !== module);
  const nested = [...new Set(inner.map(childOf))].flatMap((child) => [
    ...notation.open(prefix + child, child),
    ...linesOf(
      inner.filter((box) => childOf(box) === child),
      prefix + child,
      notation,
      draw,
    ),
    notation.close,
  ]);
  return [...boxes.filter((box) => box.module === module).map(draw), ...nested].map((line) => `  ${line}`);
}

const GREY = "#9ca3af";
const PALETTE = [
  "#0072b2",
  "#d55e00",
  "#009e73",
  "#cc79a7",
  "#b8860b",
  "#6a3d9a",
  "#333333",
  "#56b4e9",
  "#b2182b",
  "#8c564b",
];

/** A resource that several arrows lead to gives them its colour, so that they can be followed where they cross. */
function coloursOf(targets: readonly Box[]): Map<Box, string> {
  const [seen, colours] = [new Set<Box>(), new Map<Box, string>()];
  for (const box of targets) {
    if (box.style === "managed" && seen.has(box) && !colours.has(box))
      colours.set(box, PALETTE[colours.size % PALETTE.length] as string);
    seen.add(box);
  }
  return colours;
}

/** A view as Graphviz's DOT or as a Mermaid flowchart. An arrow points at what is needed, and `×` gives the instances. */
export function renderGraphView(view: GraphView, format: "dot" | "mermaid"): string {
  const notation = format === "dot" ? dot() : mermaid();
  const { boxes, edges } = merged(view);
  const byId = new Map(boxes.map((box) => [box.id, box]));
  const colours = coloursOf(edges.map(({ to }) => byId.get(to) as Box));
  const shapes = linesOf(boxes, "", notation, (box) => notation.box(box, colours.get(box) ?? GREY));
  const arrows = edges.map(({ from, to }) => {
    const target = byId.get(to) as Box;
    return `  ${notation.edge(from, target, colours.get(target) ?? GREY)}`;
  });
  return [...notation.header, ...shapes, ...arrows, ...notation.footer].join("\n");
}
