import { formatActionInstance, formatResourceInstance, type ModuleInstance } from "@terrace/addrs";
import type { ActionInvocation, ResourceChange } from "@terrace/plan";
import { describeNode, type Node, type ResourceNode } from "../program/nodes.ts";

/** A block's instances in one instance of its module, or in all those module instances in which nothing changes. */
export interface Cell {
  readonly node: ResourceNode;
  /** The one module instance. Without it, the cell has all those whose addresses are not among `others`. */
  readonly module: ModuleInstance | undefined;
  readonly others: ReadonlyMap<string, unknown>;
  /** The changes that have a step of their own. */
  readonly changes: Map<ResourceChange, ChangeStep>;
}

/** Creates, updates or reads one object, or checks the conditions of one that stays as it is. */
export interface ChangeStep {
  readonly kind: "change";
  readonly node: ResourceNode;
  readonly change: ResourceChange;
}

/** Deletes one object. */
export interface DeletionStep {
  readonly kind: "deletion";
  readonly change: ResourceChange;
}

/** Calls one action. */
export interface InvocationStep {
  readonly kind: "invocation";
  readonly invocation: ActionInvocation;
}

/**
 * `begin` gives values to the instances of a cell that have no step, and `gather` makes all of them visible as the
 * block's value. A cell with no changes has only a `begin`, which does both.
 */
export interface CellStep {
  readonly kind: "begin" | "gather";
  readonly node: ResourceNode;
  readonly cell: Cell;
}

/** Does nothing: it stands for all that it waits for. */
export interface Gate {
  readonly kind: "gate";
  readonly name: string;
}

/** What an apply's graph has beside the static graph's nodes. */
export type Step = ChangeStep | DeletionStep | InvocationStep | CellStep | Gate;

export type ApplyNode = Node | Step;

export const gate = (name: string): Gate => ({ kind: "gate", name });

/** A node's name for people. */
export function describeApplyNode(node: ApplyNode): string {
  switch (node.kind) {
    case "gate":
      return node.name;
    case "change":
      return formatResourceInstance(node.change.address);
    case "deletion":
      return `the deletion of ${formatResourceInstance(node.change.address)}`;
    case "invocation":
      return `the invocation of ${formatActionInstance(node.invocation.address)}`;
    case "begin":
    case "gather":
      return node.node.address;
    default:
      return describeNode(node);
  }
}
