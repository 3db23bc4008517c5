import type { Probe } from "@terrace/engine/internal";
import type { Block } from "@terrace/parser";

export const hasInstances = ({ type }: Block): boolean => ["resource", "data", "ephemeral", "module"].includes(type);

/** The addresses of a block's instances in all instances of its module, and a few words that count them. */
export function instancesOf(probe: Probe, { header }: Block): { summary: string; addresses: string[]; keys: string[] } {
  const instances = probe.instancesAt(header.file.name, header.start);
  const count = instances.length;
  const known = count === 0 ? "no instances" : count === 1 ? "1 instance" : `${count} instances`;
  return {
    summary: instances.some(({ isUnknown }) => isUnknown) ? "instances not known" : known,
    addresses: instances.map(({ address }) => address),
    keys: [...new Set(instances.flatMap(({ key }) => (typeof key === "string" ? JSON.stringify(key) : [])))],
  };
}
