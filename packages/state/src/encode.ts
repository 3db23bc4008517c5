import { compareResourceInstances, formatModuleInstance, formatResource, LANGUAGE_VERSION } from "@terrace/addrs";
import { compareStrings, RawJson, stringifyJson, typeToJson, valueToJson } from "@terrace/values";
import { FORMAT_VERSION } from "./decode.ts";
import { encodeExtra, resourceTexts } from "./encode-resource.ts";
import type { CheckResult, State, StoredInstance } from "./state.ts";

/** Past this many characters nobody reads a state by eye, and indentation would double its size. */
const MOST_INDENTED = 1_000_000;

/** Writes a state file in format 4. A small one is laid out as Terraform does it; a large one has an object a line. */
export const encodeState = (state: State): string => [...stateTexts(state)].join("");

/** The text of `encodeState` in parts, which together may be longer than a string can be. */
export function* stateTexts(state: State): Generator<string> {
  let held: string | undefined = "";
  for (const text of compactTexts(state)) {
    if (held === undefined) yield text;
    else if (held.length + text.length <= MOST_INDENTED) held += text;
    else {
      yield held + text;
      held = undefined;
    }
  }
  if (held !== undefined) yield stringifyJson(new RawJson(held.replaceAll("\n", "")), "  ");
  yield "\n";
}

function* compactTexts(state: State): Generator<string> {
  yield `{"version":${FORMAT_VERSION},"terraform_version":"${LANGUAGE_VERSION}","serial":${state.serial},`;
  yield `"lineage":${stringifyJson(state.lineage)},"outputs":${encodeOutputs(state)},"resources":[`;
  for (const [index, instances] of groupByResource(state).entries()) {
    if (index > 0) yield ",";
    yield* resourceTexts(instances, "\n");
  }
  yield `],"check_results":${encodeChecks(state.checks)}${encodeExtra(state.extra)}}`;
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
