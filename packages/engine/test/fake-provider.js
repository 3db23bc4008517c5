import { defineBlock, impliedType } from "@terrace/schema";
import { mapChildren, parseJson, Type, unmarkDeep, Value, valueFromJson } from "@terrace/values";

export const FAKE = "registry.terraform.io/hashicorp/fake";

const thing = {
  version: 0,
  block: defineBlock({
    id: { type: Type.string, computed: true },
    name: { type: Type.string, required: true },
    input: { type: Type.string, optional: true },
    output: { type: Type.string, computed: true },
    triggers_replace: { type: Type.string, optional: true },
    list: { type: Type.list(Type.string), optional: true },
  }),
};

const say = defineBlock({
  name: { type: Type.string, required: true },
  input: { type: Type.string, optional: true },
  token: { type: Type.string, optional: true, writeOnly: true },
});

const schema = {
  provider: defineBlock({ token: { type: Type.string, optional: true } }),
  resource: (_mode, type) => (type === "fake_thing" ? thing : undefined),
  resourceTypes: () => ["fake_thing"],
  actions: () => new Map([["fake_say", say]]),
  functions: new Map(),
  plansDestroy: false,
  movesState: false,
};

export const ABSENT = Value.null(impliedType(thing.block));
export const REFUSAL = [{ severity: "error", summary: "Refused", detail: "The test asked for this." }];
export const withFields = (object, fields) => mapChildren(object, (value, name) => fields[name] ?? value);
const field = (object, name) => object.entries.get(name);
const reply = (fields) => ({ diagnostics: [], legacy: false, ...fields });

function planThing(prior, proposed) {
  const unknown = Value.unknown(Type.string);
  if (prior.kind === "null") return withFields(proposed, { id: unknown, output: unknown });
  const input = field(proposed, "input");
  const same = input.kind !== "unknown" && input.value === field(prior, "input").value;
  return same ? proposed : withFields(proposed, { output: unknown });
}

/**
 * A provider of `fake_thing`, which acts like `terraform_data` but keeps its objects in a cloud of its own.
 * An id is the object's name and a count of those so named, so it does not depend on the order of calls.
 */
export class FakeProvider {
  schema = schema;
  /** Living objects, by id. */
  objects = new Map();
  /** The changes that were made, such as "create a#1". */
  log = [];
  /** Stands around each call: `({ action, name, prior }, proceed) => reply`. */
  intercept = (_call, proceed) => proceed();
  configurations = [];
  /** When an ephemeral thing asks to be renewed. */
  renewAt = undefined;
  #generations = new Map();

  provider = {
    validateProviderConfig: async () => reply(),
    validateResource: async () => reply(),
    configure: async (config) => {
      this.configurations.push(config);
      return reply();
    },
    upgradeState: async (_type, { attributes }) => reply({ value: valueFromJson(parseJson(attributes), ABSENT.type) }),
    read: (_type, { value }) =>
      this.#call("read", value, value, () => ({ value: this.objects.get(field(value, "id").value) ?? ABSENT })),
    readData: (_type, config) =>
      this.#call("data", config, ABSENT, () => ({
        value: withFields(unmarkDeep(config), { id: Value.string("data"), output: Value.string(this.ids.join()) }),
      })),
    import: async (type, { id }) =>
      reply({ objects: this.objects.has(id) ? [{ type, value: this.objects.get(id) }] : [] }),
    openEphemeral: async (_type, config) => {
      this.log.push("open");
      const value = withFields(unmarkDeep(config), { id: Value.string("lease"), output: Value.string("hush") });
      return reply({ value, private: "first", renewAt: this.renewAt });
    },
    renewEphemeral: async (_type, lease) => {
      this.log.push(`renew ${lease}`);
      return reply({ private: "second" });
    },
    closeEphemeral: async (_type, lease) => {
      this.log.push(`close ${lease}`);
      return reply();
    },
    invokeAction: (_type, config, onProgress) =>
      this.#call("invoke", config, ABSENT, () => {
        const words = ["name", "input", "token"].flatMap((name) => field(config, name).value ?? []);
        this.log.push(`invoke ${words.join(" ")}`);
        onProgress(words.join(" "));
      }),
    plan: (_type, { prior, proposed }) =>
      this.#call("plan", proposed, prior.value, () => ({
        value: planThing(prior.value, proposed),
        requiresReplace: [["triggers_replace"]],
      })),
    apply: (_type, { prior, planned: { value } }) => {
      const action = prior.kind === "null" ? "create" : value.kind === "null" ? "delete" : "update";
      const subject = unmarkDeep(action === "delete" ? prior : value);
      return this.#call(action, subject, prior, () => ({ value: this.#change(action, subject) }));
    },
  };

  get ids() {
    return [...this.objects.keys()].sort();
  }

  /** Refuses calls such as "create a", and changes nothing for them. */
  refuse(...calls) {
    this.intercept = ({ action, name, prior }, proceed) =>
      calls.includes(`${action} ${name}`) ? refusal(prior) : proceed();
  }

  /** Alters the replies to one kind of call. */
  tamper(wanted, alter) {
    this.intercept = ({ action }, proceed) => {
      const honest = proceed();
      return action === wanted ? { ...honest, ...alter(honest.value) } : honest;
    };
  }

  copy() {
    const copy = new FakeProvider();
    copy.objects = new Map(this.objects);
    copy.#generations = new Map(this.#generations);
    return copy;
  }

  async #call(action, subject, prior, work) {
    return this.intercept({ action, name: field(subject, "name").value, prior }, () => reply(work()));
  }

  #change(action, subject) {
    const name = field(subject, "name").value;
    if (action === "create") this.#generations.set(name, (this.#generations.get(name) ?? 0) + 1);
    const id = action === "create" ? `${name}#${this.#generations.get(name)}` : field(subject, "id").value;
    this.log.push(`${action} ${id}`);
    if (action === "delete") {
      this.objects.delete(id);
      return ABSENT;
    }
    this.objects.set(id, withFields(subject, { id: Value.string(id), output: field(subject, "input") }));
    return this.objects.get(id);
  }
}

/** The reply to a call that failed and left the object as it was. */
export const refusal = (prior) => reply({ value: unmarkDeep(prior), diagnostics: REFUSAL });
