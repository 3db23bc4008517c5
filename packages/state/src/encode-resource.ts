import { formatModuleInstance, formatProviderConfig } from "@terrace/addrs";
import { compareStrings, stringifyJson } from "@terrace/values";
import type { StoredStep } from "./paths.ts";
import type { ExtraFields, StoredInstance, StoredObject } from "./state.ts";

/** Fields to append to an object's text, each with its leading comma. */
export function encodeExtra(extra: ExtraFields | undefined): string {
  return extra ? [...extra].map(([name, text]) => `,${stringifyJson(name)}:${text}`).join("") : "";
}

type Instances = readonly [StoredInstance, ...StoredInstance[]];

/** One entry of a state's `resources`, from its instances in order. */
export const encodeResource = (instances: Instances): string => [...resourceTexts(instances, "")].join("");

/** The same, as a text for each object between those of its start and its end. `gap` goes before each object. */
export function* resourceTexts(instances: Instances, gap: string): Generator<string> {
  const { address, provider } = instances[0];
  // OpenTofu's form for a provider with `for_each`: each object names its own.
  const keyed = instances.some((instance) => instance.provider.key !== undefined);
  const module = address.module.length > 0 ? `"module":${stringifyJson(formatModuleInstance(address.module))},` : "";
  const names = `"mode":"${address.mode}","type":${stringifyJson(address.type)},"name":${stringifyJson(address.name)}`;
  const shared = keyed ? "" : `,"provider":${stringifyJson(formatProviderConfig(provider))}`;
  yield `{${module}${names}${shared},"instances":[`;
  let separator = gap;
  for (const instance of instances) {
    const key = instance.address.key === undefined ? "" : `"index_key":${stringifyJson(instance.address.key)},`;
    const own = keyed ? `"provider":${stringifyJson(formatProviderConfig(instance.provider))},` : "";
    const textOf = (object: StoredObject, deposed: string): string => {
      const status = object.tainted ? '"status":"tainted",' : "";
      const text = `${separator}{${key}${status}${deposed}${own}${encodeObjectFields(object)}}`;
      separator = `,${gap}`;
      return text;
    };
    if (instance.current) yield textOf(instance.current, "");
    if (instance.deposed.size === 0) continue;
    for (const [name, object] of [...instance.deposed].sort(([a], [b]) => compareStrings(a, b))) {
      yield textOf(object, `"deposed":${stringifyJson(name)},`);
    }
  }
  yield `]${encodeExtra(instances.find((instance) => instance.extra)?.extra)}}`;
}

/** An object's own fields, without the braces. */
function encodeObjectFields(object: StoredObject): string {
  let text = `"schema_version":${object.schemaVersion}`;
  if (object.attributes !== "") text += `,"attributes":${object.attributes}`;
  if (object.flatAttributes) text += `,"attributes_flat":${stringifyJson(new Map(object.flatAttributes))}`;
  const paths = object.sensitivePaths.map((path) => `[${path.map(encodeStep).join(",")}]`);
  text += `,"sensitive_attributes":[${paths.join(",")}],"identity_schema_version":${object.identitySchemaVersion ?? 0}`;
  if (object.identity) text += `,"identity":${object.identity}`;
  if (object.private) text += `,"private":${stringifyJson(object.private)}`;
  if (object.dependencies.length > 0) text += `,"dependencies":${encodeDependencies(object.dependencies)}`;
  if (object.createBeforeDestroy) text += ',"create_before_destroy":true';
  return text + encodeExtra(object.extra);
}

// The instances of a block share one list, which can be long.
const dependencyTexts = new WeakMap<readonly string[], string>();

function encodeDependencies(dependencies: readonly string[]): string {
  let text = dependencyTexts.get(dependencies);
  if (text === undefined) {
    text = JSON.stringify(dependencies.toSorted());
    dependencyTexts.set(dependencies, text);
  }
  return text;
}

const encodeStep = (step: StoredStep): string =>
  step.kind === "attribute"
    ? `{"type":"get_attr","value":${stringifyJson(step.name)}}`
    : `{"type":"index","value":{"value":${stringifyJson(step.key)},"type":"${typeof step.key}"}}`;
