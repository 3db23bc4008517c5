import type { Data } from "@terrace/engine";
import type { Probe } from "@terrace/engine/internal";
import { type Block, readAnyBody } from "@terrace/parser";
import { MOST_INSTANCES } from "./probing.ts";

/** A block's instances in all instances of its module. */
export interface Instances {
  /** A few words that count them, or say why that cannot be done. */
  readonly summary: string;
  readonly addresses: readonly string[];
  /** Those of a `for_each`, in quotes. */
  readonly keys: readonly string[];
}

export const hasInstances = ({ type }: Block): boolean => ["resource", "data", "ephemeral", "module"].includes(type);

const sizeOf = (value: Data | undefined): number =>
  typeof value === "number" ? value : Object.keys(value ?? {}).length;

function whyUnknown(probe: Probe, { body }: Block): string {
  const { attributes } = readAnyBody(body, {});
  const repetition = attributes.get("count") ?? attributes.get("for_each");
  const values = repetition ? probe.valueAt(body.file.name, repetition.start) : [];
  if (values.some(({ value }) => sizeOf(value) > MOST_INSTANCES.ofBlock)) return "too many instances to show";
  const [reason] = values.flatMap(({ reasons }) => reasons);
  return reason ? `instances not known: ${reason.subject} ${reason.text}` : "instances not known";
}

export function instancesOf(probe: Probe, block: Block): Instances {
  const instances = probe.instancesAt(block.file.name, block.header.start);
  const count = instances.length;
  const known = count === 0 ? "no instances" : count === 1 ? "1 instance" : `${count} instances`;
  const isKnown = !instances.some(({ isUnknown }) => isUnknown);
  const keys = instances.flatMap(({ key }) => (isKnown && typeof key === "string" ? JSON.stringify(key) : []));
  return {
    summary: isKnown ? known : whyUnknown(probe, block),
    addresses: instances.map(({ address }) => address),
    keys: [...new Set(keys)],
  };
}
