import type { InstanceKey, ResourceMode } from "@terrace/addrs";
import { type Diagnostic, type Position, plainRange, type Range } from "@terrace/diagnostics";
import type { Data, Mask, Masked } from "./masks.ts";

/** A part of a file. */
export interface Located {
  readonly filename: string;
  readonly start: Position;
  readonly end: Position;
}

/** Where each argument is written. A type of nested block has a list, or one place if the number of blocks is unknown. */
export interface ArgumentRanges {
  readonly [name: string]: Located | readonly ArgumentRanges[];
}

/** Something that a module instance declares. */
export interface Inspected {
  /** With `[*]` for a key that is not known. */
  readonly address: string;
  /** The module instance's address; empty for the root. */
  readonly module: string;
  readonly name: string;
  /** The block's header. */
  readonly range: Located;
  /** The whole block. For a local, both are its one argument. */
  readonly block_range: Located;
  /** It stands for any number of instances, because its own keys or those of a module around it are not known. */
  readonly instances_unknown: boolean;
}

/** One instance of a resource, data source or ephemeral resource. */
export interface InspectedResource extends Inspected {
  readonly mode: ResourceMode;
  readonly type: string;
  readonly index: InstanceKey;
  readonly provider: string;
  /** The arguments that are written, and a list of objects for each type of nested block. */
  readonly values: { readonly [name: string]: Data };
  readonly unknown: { readonly [name: string]: Mask };
  readonly sensitive: { readonly [name: string]: Mask };
  readonly ranges: ArgumentRanges;
}

/** A variable, a local value or an output of one module instance. */
export interface InspectedValue extends Inspected, Masked {}

/** A `module` block, however many instances it has. */
export interface InspectedModule {
  /** Without instance keys. */
  readonly address: string;
  /** Null if it cannot be worked out. */
  readonly source: string | null;
  /** The constraint, if there is one. */
  readonly version: string | null;
  /** Whether its files were found. If not, its outputs are unknown and its resources are missing. */
  readonly installed: boolean;
  readonly range: Located;
  readonly block_range: Located;
}

/** What `inspect` finds. After an error it holds what could still be evaluated. */
export interface Inspection {
  /** False if a block or an argument may be missing from the lists. */
  readonly complete: boolean;
  readonly resources: readonly InspectedResource[];
  readonly variables: readonly InspectedValue[];
  readonly locals: readonly InspectedValue[];
  readonly outputs: readonly InspectedValue[];
  readonly modules: readonly InspectedModule[];
  readonly diagnostics: readonly Diagnostic[];
}

/** Why a value, or a part of it, is unknown. `subject` and `text` read as a sentence. */
export interface UnknownReason {
  readonly kind: "variable" | "attribute" | "function" | "module" | "error";
  readonly subject: string;
  readonly text: string;
  readonly range: Located | undefined;
}

/** The value at a place, in one instance. */
export interface PlacedValue extends Masked {
  /** Of the resource or module instance, or of the named value. */
  readonly address: string;
  /** Inside loops and dynamic blocks, the key of each round, outermost first. Null if it is unknown or secret. */
  readonly loop_keys: readonly (string | number | null)[];
  /** The expression or name that has this value. */
  readonly range: Located;
  /** As a type constraint is written. */
  readonly type: string;
  /** Empty if the whole value is known. */
  readonly reasons: readonly UnknownReason[];
}

/** An inspection that can be asked more. The method is not enumerable, so a copy is plain data. */
export interface LiveInspection extends Inspection {
  /**
   * The values of the innermost expression or the declared name at an offset, in UTF-16 units, of a file. There is one for
   * each instance and each round of a loop, and so none in a block that has no instance.
   */
  valueAt(file: string, offset: number): Promise<PlacedValue[]>;
}

const locations = new WeakMap<Range, Located>();

/** All instances of a block share the result. */
export function located(range: Range): Located {
  const found = locations.get(range) ?? plainRange(range);
  locations.set(range, found);
  return found;
}
