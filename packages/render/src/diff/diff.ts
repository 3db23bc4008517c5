export type Change = "create" | "delete" | "update" | "none";

/** How a value differs between two sides, ready to print. It holds no sensitive text. */
export type Diff = {
  readonly change: Change;
  /** Whether this is what makes its resource be replaced. */
  readonly forces?: boolean | undefined;
  /** What stands in the value's place afterwards, when that is not shown inside it, such as `null`. */
  readonly becomes?: string | undefined;
  readonly note?: string | undefined;
} & (
  | { readonly kind: "text"; readonly text: string }
  | { readonly kind: "swap"; readonly from: Diff; readonly to: Diff }
  | { readonly kind: "group"; readonly open: string; readonly close: string; readonly members: readonly Member[] }
);

/** One line of a group, with whatever is nested in it. */
export type Member =
  | { readonly kind: "field" | "block"; readonly name: string; readonly diff: Diff }
  | { readonly kind: "item" | "line"; readonly diff: Diff }
  | { readonly kind: "hidden"; readonly count: number; readonly noun: string };

/** The diff of a creation, as the plain value that is created. */
export function withoutChanges(diff: Diff): Diff {
  if (diff.kind !== "group") return { ...diff, change: "none" };
  const members = diff.members.map((member) =>
    member.kind === "hidden" ? member : { ...member, diff: withoutChanges(member.diff) },
  );
  return { ...diff, change: "none", members };
}

/** The paths that force a replacement, as a tree. */
export interface Forcing {
  here: boolean;
  readonly inside: Map<string | number, Forcing>;
}

export function forcingOf(paths: readonly (readonly (string | number)[])[]): Forcing | undefined {
  if (paths.length === 0) return undefined;
  const root: Forcing = { here: false, inside: new Map() };
  for (const path of paths) {
    let node = root;
    for (const step of path) {
      const next = node.inside.get(step) ?? { here: false, inside: new Map() };
      node.inside.set(step, next);
      node = next;
    }
    node.here = true;
  }
  return root;
}
