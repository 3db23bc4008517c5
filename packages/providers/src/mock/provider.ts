import type { ProviderConfig, ResourceMode } from "@terrace/addrs";
import { type BlockSchema, emptyValue, impliedType, type ProviderSchema, withoutWriteOnly } from "@terrace/schema";
import { encodeMsgpack, formatPath, parseJson, unmarkDeep, Value, ValueError, valueFromJson } from "@terrace/values";
import { failure } from "../failure.ts";
import type {
  ApplyRequest,
  PlanRequest,
  Provider,
  ProviderDiagnostic,
  ProviderObject,
  ProviderPool,
  StoredAttributes,
} from "../provider.ts";
import { type Filling, fill } from "./values.ts";

/** What a test gives for computed attributes. */
export interface MockValues {
  readonly values: Value | undefined;
  /** They are decided in the plan, and not only by the apply. */
  readonly duringPlan: boolean;
  /** Where they are written, for messages. */
  readonly place: string;
}

/** By `managed.TYPE` or `data.TYPE`. */
export type MockDefaults = ReadonlyMap<string, MockValues>;

/** All that a mock may ask of the real provider. Neither call needs a configuration, or can touch an object. */
type Harmless = Pick<Provider, "validateResource" | "callFunction">;

type Answer<Call extends keyof Provider> = ReturnType<NonNullable<Provider[Call]>>;

/** Runs mostly repeat each other's arguments, so each process is asked about them once. */
const validations = new WeakMap<Harmless, Map<string, Answer<"validateResource">>>();

const BYTES_PER_CALL = 8192;

/** One character for each byte. */
function keyOf(bytes: Uint8Array): string {
  let key = "";
  for (let at = 0; at < bytes.length; at += BYTES_PER_CALL)
    key += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(at, at + BYTES_PER_CALL));
  return key;
}

const FINE: { diagnostics: ProviderDiagnostic[] } = { diagnostics: [] };

const refusal = (what: string, advice = "") => failure("Not possible with a mock", `A mock cannot ${what}.${advice}`);

/** A provider that touches nothing: objects are as they were written, with their computed attributes made up. */
export class MockProvider implements Provider {
  readonly #real: Harmless;
  readonly #schema: ProviderSchema;
  readonly #defaults: MockDefaults;
  #seed: string | undefined;
  #override: MockValues | undefined;

  constructor(real: Harmless, schema: ProviderSchema, defaults: MockDefaults = new Map()) {
    this.#real = real;
    this.#schema = schema;
    this.#defaults = defaults;
  }

  /** The mock for one object, whose strings follow from `seed`. An override is used alone, and lets it be imported. */
  forObject(seed: string, override?: MockValues): MockProvider {
    const mock = new MockProvider(this.#real, this.#schema, this.#defaults);
    mock.#seed = seed;
    mock.#override = override;
    return mock;
  }

  validateResource(mode: ResourceMode, type: string, config: Value) {
    const replies = validations.get(this.#real) ?? new Map<string, Answer<"validateResource">>();
    const bytes = encodeMsgpack(unmarkDeep(config), impliedType(this.#block(mode, type)));
    const key = `${mode} ${type} ${keyOf(bytes)}`;
    const reply = replies.get(key) ?? this.#real.validateResource(mode, type, config);
    validations.set(this.#real, replies.set(key, reply));
    return reply;
  }

  callFunction(name: string, args: readonly Value[]) {
    return this.#real.callFunction(name, args);
  }

  async validateProviderConfig(): Answer<"validateProviderConfig"> {
    return FINE;
  }

  async configure(): Answer<"configure"> {
    return FINE;
  }

  async upgradeState(type: string, { attributes }: StoredAttributes): Answer<"upgradeState"> {
    return { ...FINE, value: valueFromJson(parseJson(attributes), impliedType(this.#block("managed", type))) };
  }

  async upgradeIdentity(): Answer<"upgradeIdentity"> {
    return FINE;
  }

  async read(_type: string, prior: ProviderObject): Answer<"read"> {
    return { ...FINE, ...prior, value: unmarkDeep(prior.value) };
  }

  async plan(type: string, { prior, proposed }: PlanRequest): Answer<"plan"> {
    const value = withoutWriteOnly(this.#block("managed", type), unmarkDeep(proposed));
    const rest = { requiresReplace: [], legacy: false, private: prior.private, identity: prior.identity };
    if (prior.value.kind !== "null") return { ...FINE, ...rest, value };
    return {
      ...rest,
      ...this.#filled("managed", type, value, "null", this.#given("managed", type)?.duringPlan === true),
    };
  }

  async apply(type: string, { planned }: ApplyRequest): Answer<"apply"> {
    return { ...planned, legacy: false, ...this.#filled("managed", type, planned.value, "unknown") };
  }

  async readData(type: string, config: Value): Answer<"readData"> {
    return this.#filled("data", type, config, "null");
  }

  async import(type: string): Answer<"import"> {
    if (!this.#override) return { objects: [], ...refusal("import", " Give the resource an override_resource block.") };
    const { value, diagnostics } = this.#filled("managed", type, emptyValue(this.#block("managed", type)), "null");
    return { objects: [{ type, value }], diagnostics };
  }

  async moveState(): Answer<"moveState"> {
    return { value: Value.null(), ...refusal("move an object to another resource type") };
  }

  async openEphemeral(): Answer<"openEphemeral"> {
    return { value: Value.null(), ...refusal("open an ephemeral resource") };
  }

  async renewEphemeral(): Answer<"renewEphemeral"> {
    return FINE;
  }

  async closeEphemeral(): Answer<"closeEphemeral"> {
    return FINE;
  }

  /** The real provider is never told. */
  async invokeAction(): Answer<"invokeAction"> {
    return FINE;
  }

  #block(mode: ResourceMode, type: string): BlockSchema {
    return this.#schema.resource(mode, type)?.block ?? { attributes: new Map(), blocks: new Map() };
  }

  #given(mode: ResourceMode, type: string): MockValues | undefined {
    return this.#override ?? this.#defaults.get(`${mode}.${type}`);
  }

  #filled(mode: ResourceMode, type: string, object: Value, open: Filling["open"], decides = true) {
    const given = this.#given(mode, type);
    const filling = { open, seed: decides ? (this.#seed ?? String(Math.random())) : undefined };
    try {
      const values = given?.values && unmarkDeep(given.values);
      return { ...FINE, value: fill(this.#block(mode, type), unmarkDeep(object), values, filling) };
    } catch (thrown) {
      if (!(thrown instanceof ValueError)) throw thrown;
      const detail = `The value for ${type}${formatPath(thrown.path)} at ${given?.place} does not fit: ${thrown.message}.`;
      return { value: Value.null(), ...failure("Failed to compute attribute", detail) };
    }
  }
}

/** A pool in which the configurations that have `defaultsOf` are mocks. No process is ever configured for one of those. */
export const mockPool = (
  pool: ProviderPool,
  defaultsOf: (config: ProviderConfig) => MockDefaults | undefined,
): ProviderPool => ({
  schema: (address) => pool.schema(address),
  shared: (address) => pool.shared(address),
  stop: () => pool.stop(),
  close: () => pool.close(),
  async open(address, purpose) {
    const defaults = defaultsOf(purpose?.config ?? { module: [], provider: address });
    if (!defaults) return pool.open(address, purpose);
    return new MockProvider(await pool.shared(address), await pool.schema(address), defaults);
  },
});
