import type { Range } from "@terrace/diagnostics";

/** What a node of the static graph stands for. A module call is two nodes: `expand` opens it and `close` ends it. */
export type NodeKind =
  | "variable"
  | "validation"
  | "local"
  | "output"
  | "resource"
  | "provider"
  | "check"
  | "import"
  | "action"
  | "trigger"
  | "list"
  | "expand"
  | "close";

/** A reference to a module call. */
export interface ModuleUse {
  readonly kind: "module";
  readonly name: string;
  /** The one output that is read, declared or not. Absent when the module is used as a whole. */
  readonly output?: string | undefined;
  /** The output is reached through a splat or a computed key, which Terraform orders after the whole module. */
  readonly indirect?: boolean | undefined;
}

/** Something that a declaration needs: an object of its module by name, or any node directly. */
export type Use<N> = {
  readonly range?: Range | undefined;
  readonly reason?: string | undefined;
  /** The one instance of a resource that is named, by a literal key. */
  readonly key?: string | number | undefined;
  /** Wanted only for order, so it gives way where it would close a cycle. */
  readonly soft?: boolean | undefined;
} & (
  | { readonly kind: "variable" | "local" | "resource" | "list"; readonly name: string }
  | ModuleUse
  | { readonly kind: "node"; readonly node: N }
);

/** A node of the static graph. The uses of `variable` and `expand` nodes are written in the calling module. */
export interface Declaration<N> {
  readonly kind: NodeKind;
  readonly name: string;
  readonly uses: readonly Use<N>[];
}

/** A module's declarations, with those of the modules that it calls. */
export interface ModuleOutline<N> {
  readonly expand: N;
  readonly close: N;
  readonly members: readonly N[];
  readonly children: ReadonlyMap<string, ModuleOutline<N>>;
}
