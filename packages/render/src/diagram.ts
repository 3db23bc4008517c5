import { formatModulePath, type ModulePath } from "@terrace/addrs";

/** Resource blocks, each with the addresses of those that it needs. */
export type Diagram = readonly {
  readonly address: string;
  readonly module: ModulePath;
  /** Its address inside the module. */
  readonly name: string;
  readonly needs: readonly string[];
}[];

interface Notation {
  readonly header: readonly string[];
  readonly footer: readonly string[];
  node(address: string, label: string): string;
  edge(from: string, to: string): string;
  group(address: string, label: string): { readonly open: readonly string[]; readonly close: string };
}

const quoted = (text: string): string => JSON.stringify(text);

const dot = (): Notation => ({
  header: ["digraph G {", '  rankdir = "RL";', '  node [shape = rect, fontname = "sans-serif"];'],
  footer: ["}"],
  node: (address, label) => `${quoted(address)} [label=${quoted(label)}];`,
  edge: (from, to) => `${quoted(from)} -> ${quoted(to)};`,
  group: (address, label) => ({
    open: [`subgraph ${quoted(`cluster_${address}`)} {`, `  label = ${quoted(label)}`, '  fontname = "sans-serif"'],
    close: "}",
  }),
});

/** Mermaid reads dots and words such as "end" in an id as syntax, so ids are numbers. */
export function numberedIds(): (address: string) => string {
  const ids = new Map<string, string>();
  return (address) => {
    if (!ids.has(address)) ids.set(address, `n${ids.size}`);
    return ids.get(address) ?? "";
  };
}

function mermaid(): Notation {
  const idOf = numberedIds();
  return {
    header: ["flowchart RL"],
    footer: [],
    node: (address, label) => `${idOf(address)}[${quoted(label)}]`,
    edge: (from, to) => `${idOf(from)} --> ${idOf(to)}`,
    group: (address, label) => ({ open: [`subgraph ${idOf(address)}[${quoted(label)}]`], close: "end" }),
  };
}

function moduleLines(blocks: Diagram, path: ModulePath, notation: Notation): string[] {
  const own = blocks.filter(({ module }) => module.length === path.length);
  const children = new Set(blocks.flatMap(({ module }) => module[path.length] ?? []));
  const lines = own.map(({ address, name }) => notation.node(address, name));
  for (const child of children) {
    const inner = [...path, child];
    const { open, close } = notation.group(formatModulePath(inner), formatModulePath(inner));
    const members = blocks.filter(({ module }) => module[path.length] === child);
    for (const line of [...open, ...moduleLines(members, inner, notation), close]) lines.push(line);
  }
  return lines.map((line) => `  ${line}`);
}

/** A diagram as Graphviz's DOT or as a Mermaid flowchart, grouped by module. An arrow points at what is needed. */
export function renderDiagram(blocks: Diagram, format: "dot" | "mermaid"): string {
  const notation = format === "dot" ? dot() : mermaid();
  const nodes = moduleLines(blocks, [], notation);
  const edges = blocks.flatMap(({ address, needs }) => needs.map((need) => `  ${notation.edge(address, need)}`));
  return [...notation.header, ...nodes, ...edges, ...notation.footer].join("\n");
}
