import { printable } from "@terrace/render/style";

export interface Branch {
  readonly label: string;
  readonly children?: readonly Branch[];
}

function linesOf(branches: readonly Branch[], indent: string): string[] {
  return branches.flatMap(({ label, children = [] }, at) => {
    const [joint, below] = at === branches.length - 1 ? ["└── ", "    "] : ["├── ", "│   "];
    return [indent + joint + printable(label), ...linesOf(children, indent + below)];
  });
}

/** Draws branches as a tree under a dot. */
export const outline = (branches: readonly Branch[]): string => [".", ...linesOf(branches, "")].join("\n");
