import type { InstanceKey, ResourceMode } from "@terrace/addrs";
import { type Diagnostic, type Position, positionAt, type Range } from "@terrace/diagnostics";
import type { Data, Mask, Masked } from "./masks.ts";

/** Something that a module instance declares. */
export interface Inspected {
  /** With `[*]` for a key that is not known. */
  readonly address: string;
  /** The module instance's address; empty for the root. */
  readonly module: string;
  readonly name: string;
  readonly range: { readonly filename: string; readonly start: Position; readonly end: Position };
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
}

/** A local value or an output of one module instance. */
export interface InspectedValue extends Inspected, Masked {}

/** What `inspect` finds. After an error it holds what could still be evaluated. */
export interface Inspection {
  readonly resources: readonly InspectedResource[];
  readonly locals: readonly InspectedValue[];
  readonly outputs: readonly InspectedValue[];
  readonly diagnostics: readonly Diagnostic[];
}

export const nothingInspected = (diagnostics: readonly Diagnostic[]): Inspection => ({
  resources: [],
  locals: [],
  outputs: [],
  diagnostics,
});

export const located = ({ file, start, end }: Range): Inspected["range"] => ({
  filename: file.name,
  start: positionAt(file, start),
  end: positionAt(file, end),
});
