import type { ResourceMode } from "@terrace/addrs";

/** A resource block or a module call. */
export interface GraphNode {
  /** Its address without instance keys, or "root" for the root module. */
  readonly id: string;
  readonly kind: ResourceMode | "module";
  /** Its address inside `module`. */
  readonly name: string;
  /** The module in which it is written; empty for the root. */
  readonly module: string;
  /** In all instances of that module together. Null if the number is unknown. */
  readonly instances: number | null;
  /** For a module, how many of its own resource and data blocks have instances, or may have. */
  readonly resources?: number | undefined;
}

/** Dependencies as plain data, for drawing. An edge leads `from` a node's id `to` that of one which it needs. */
export interface GraphView {
  readonly nodes: readonly GraphNode[];
  readonly edges: readonly { readonly from: string; readonly to: string }[];
}
