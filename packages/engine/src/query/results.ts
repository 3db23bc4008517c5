import type { Value } from "@terrace/values";

/** One existing object that a `list` block found. */
export interface FoundObject {
  /** The attributes that tell it from all others, by which it can be imported. */
  readonly identity: Value;
  readonly identityVersion: number;
  readonly displayName: string;
  /** The whole object, marked, with `include_resource` or when a configuration is generated. */
  readonly value?: Value | undefined;
  /** A `resource` block for it and the `import` block to go with that, if they were asked for. They hold no secret. */
  readonly generated?: { readonly resource: string; readonly import: string } | undefined;
}

/** One instance of a `list` block. */
export interface Search {
  /** Such as `list.aws_instance.all["eu"]`. */
  readonly address: string;
  readonly type: string;
  /** The value of its `config` block, marked. */
  readonly config: Value;
}

/** A search that has ended, with its objects in the provider's order. */
export interface SearchResult extends Search {
  readonly objects: readonly FoundObject[];
}
