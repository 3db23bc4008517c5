import { compareResourceInstances, formatModuleInstance, formatResource, LANGUAGE_VERSION } from "@terrace/addrs";
import { compareStrings, RawJson, stringifyJson, typeToJson, valueToJson } from "@terrace/values";
import { FORMAT_VERSION } from "./decode.ts";
import { encodeExtra, encodeResource } from "./encode-resource.ts";
import type { CheckResult, State, StoredInstance } from "./state.ts";

/** Past this many characters nobody reads a state by eye, and indentation would double its size. */
const MOST_INDENTED = 1_000_000;

/** Writes a state file in format 4. A small one is laid out as Terraform does it; a large one has an object a line. */
export function encodeState(state: State): string {
  const resources = groupByResource(state).map((instances) => encodeResource(instances, "\n"));
  const text =
    `{"version":${FORMAT_VERSION},"terraform_version":"${LANGUAGE_VERSION}","serial":${state.serial},` +
    `"lineage":${stringifyJson(state.lineage)},"outputs":${encodeOutputs(state)},"resources":[${resources.join(",")}],` +
    `"check_results":${encodeChecks(state.checks)}${encodeExtra(state.extra)}}`;
  return `${text.length > MOST_INDENTED ? text : stringifyJson(new RawJson(text.replaceAll("\n", "")), "  ")}\n`;
}

function groupByResource(state: State): [StoredInstance, ...StoredInstance[]][] {
  const groups = new Map<string, [StoredInstance, ...StoredInstance[]]>();
  for (const instance of state.instances.values()) {
    // The separator sorts before any character of an address, so that a module precedes those inside it.
    const name = `${formatModuleInstance(instance.address.module)}\0${instance.address.mode}\0${formatResource(instance.address)}`;
    const group = groups.get(name);
    if (group) group.push(instance);
    else groups.set(name, [instance]);
  }
  return [...groups]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, group]) => group.sort((a, b) => compareResourceInstances(a.address, b.address)));
}

export function encodeOutputs(state: State): string {
  const outputs = [...state.outputs].sort(([a], [b]) => compareStrings(a, b));
  const fields = outputs.map(([name, { value, sensitive, extra }]) => {
    const typed = `"value":${stringifyJson(valueToJson(value))},"type":${stringifyJson(typeToJson(value.type))}`;
    return `${stringifyJson(name)}:{${typed}${sensitive ? ',"sensitive":true' : ""}${encodeExtra(extra)}}`;
  });
  return `{${fields.join(",")}}`;
}

export function encodeChecks(checks: readonly CheckResult[]): string {
  const inOrder = <T extends { address: string }>(list: readonly T[]): T[] =>
    list.toSorted((a, b) => compareStrings(a.address, b.address));
  const orNull = <T>(list: T[]): T[] | null => (list.length > 0 ? list : null);
  const results = inOrder(checks).map((check) => ({
    object_kind: check.kind,
    config_addr: check.address,
    status: check.status,
    objects: orNull(
      inOrder(check.instances).map(({ address, status, problems }) => ({
        object_addr: address,
        status,
        failure_messages: problems.length > 0 ? [...problems] : undefined,
      })),
    ),
  }));
  return stringifyJson(orNull(results));
}
