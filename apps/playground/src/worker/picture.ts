import { type Edge, Graph, layout } from "@dagrejs/dagre";
import { DiagnosticError, error } from "@terrace/diagnostics";
import type { BlockDependencies } from "@terrace/engine";

const MOST_BLOCKS = 150;
/** Of the page's font for code. */
const CHARACTER_WIDTH = 8;
const LONGEST_LABEL = 60;
const BOX_HEIGHT = 32;
/** Room for a module's name, above its blocks. */
const MARGIN = 16;

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** `x` and `y` are its centre. */
export interface Box extends Point {
  readonly label: string;
  readonly width: number;
  readonly height: number;
}

/** A graph that is laid out. An arrow leads from a block to one that it needs. */
export interface Picture {
  readonly width: number;
  readonly height: number;
  readonly modules: readonly Box[];
  readonly blocks: readonly Box[];
  readonly arrows: readonly (readonly Point[])[];
  /** The same in words. */
  readonly description: string;
}

const moduleKey = (path: BlockDependencies["module"]): string => path.map((name) => `module.${name}`).join(".");

/** Puts what is made first at the top. Throws a `DiagnosticError` for more blocks than a picture can show. */
export function pictureOf(blocks: readonly BlockDependencies[]): Picture {
  if (blocks.length > MOST_BLOCKS)
    throw new DiagnosticError(error("Too large to draw", `The picture holds at most ${MOST_BLOCKS} resource blocks.`));
  const graph = new Graph({ compound: true });
  graph.setGraph({ rankdir: "BT", ranksep: 60, nodesep: 30, marginx: MARGIN, marginy: MARGIN });
  const modules = new Map<string, string>();
  for (const { address, module, name } of blocks) {
    const label = name.length > LONGEST_LABEL ? `${name.slice(0, LONGEST_LABEL)}…` : name;
    graph.setNode(address, { label, width: label.length * CHARACTER_WIDTH + 24, height: BOX_HEIGHT });
    for (let [depth, child] = [module.length, address]; depth > 0; depth--) {
      const key = moduleKey(module.slice(0, depth));
      modules.set(key, `module.${module[depth - 1]}`);
      graph.setNode(key, { label: modules.get(key) }).setParent(child, key);
      child = key;
    }
  }
  for (const { address, needs } of blocks) for (const need of needs) graph.setEdge(address, need, {});
  if (blocks.length > 0) layout(graph);
  const boxOf = (key: string): Box => {
    const { label, x, y, width, height } = graph.node(key) as Box;
    return { label, x, y, width, height };
  };
  const { width = 0, height = 0 } = graph.graph() as Partial<Box>;
  return {
    width,
    height,
    modules: [...modules.keys()].sort().map(boxOf),
    blocks: blocks.map(({ address }) => boxOf(address)),
    arrows: graph.edges().map((edge: Edge) => (graph.edge(edge) as { points: Point[] }).points),
    description: blocks.map(({ address, needs }) => `${address} needs ${needs.join(" and ") || "nothing"}.`).join(" "),
  };
}
