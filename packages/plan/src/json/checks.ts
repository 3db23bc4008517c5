import { formatModuleInstance, parseResourceInstance } from "@terrace/addrs";
import type { CheckResult } from "@terrace/state";
import { compareStrings, type JsonInput } from "@terrace/values";
import { unlessEmpty } from "./values.ts";

function addressToJson(kind: CheckResult["kind"], address: string, ofInstance: boolean): JsonInput {
  if (kind === "resource") {
    const { module, mode, type, name, key } = parseResourceInstance(address);
    const place = { module: formatModuleInstance(module) || undefined, to_display: address };
    return ofInstance ? { instance_key: key, ...place } : { kind, mode, name, ...place, type };
  }
  const parts = address.split(".");
  const place = { module: parts.slice(0, -2).join(".") || undefined, to_display: address };
  return ofInstance ? place : { kind: kind === "output" ? "output_value" : kind, name: parts.at(-1), ...place };
}

const inOrder = <T extends { address: string }>(list: readonly T[]): T[] =>
  list.toSorted((a, b) => compareStrings(a.address, b.address));

export const checksToJson = (checks: readonly CheckResult[]): JsonInput | undefined =>
  unlessEmpty(
    inOrder(checks).map(({ kind, address, status, instances }) => ({
      address: addressToJson(kind, address, false),
      status,
      instances: unlessEmpty(
        inOrder(instances).map((instance) => ({
          address: addressToJson(kind, instance.address, true),
          status: instance.status,
          problems: unlessEmpty(instance.problems.toSorted(compareStrings).map((message) => ({ message }))),
        })),
      ),
    })),
  );
