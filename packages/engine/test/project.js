import { BUILT_IN_PROVIDER, formatResourceInstance } from "@terrace/addrs";
import { loadConfiguration, loaderFromFiles, readInputs } from "@terrace/config";
import { builtInProvider, inProcessPool } from "@terrace/providers";
import { decodeState, encodeState, State } from "@terrace/state";
import { formatLiteral } from "@terrace/values";
import { expect } from "vitest";
import { apply, explain, explainPlan, importObject, openConsole, plan, validate } from "../src/index.ts";
import { FAKE, FakeProvider } from "./fake-provider.js";

export const errorsIn = (diagnostics) => diagnostics.filter(({ severity }) => severity === "error");
export const summaries = ({ diagnostics }) => errorsIn(diagnostics).map(({ summary }) => summary);
export const textAt = ({ file, start, end }) => file.text.slice(start, end);

export function succeeded(result) {
  expect(errorsIn(result.diagnostics).map(({ summary, detail }) => `${summary}: ${detail}`)).toEqual([]);
  return result;
}

/** What a plan would do, such as "create fake_thing.a". */
export const actionsOf = ({ changes }) =>
  changes
    .filter(({ action }) => action !== "no-op")
    .map(
      ({ action, address, deposed }) => `${action} ${formatResourceInstance(address)}${deposed ? " (deposed)" : ""}`,
    );

export const objectsIn = (state) =>
  [...state.instances.values()]
    .filter(({ address }) => address.mode === "managed")
    .flatMap(({ current, deposed }) => [...(current ? [current] : []), ...deposed.values()]);

export const idsIn = (state) =>
  objectsIn(state)
    .map(({ attributes }) => JSON.parse(attributes).id)
    .sort();

/** A `fake_thing` that is named after its block. */
export const thing = (name, ...lines) =>
  [`resource "fake_thing" "${name}" {`, `name = "${name}"`, ...lines, "}\n"].join("\n");

export const CREATE_FIRST = "lifecycle { create_before_destroy = true }";

/** A configuration, its state and its cloud, all in memory. In a file's text, `;` is a line break. */
export class Project {
  state = new State();
  fake = new FakeProvider();
  variables = {};
  /** Added to the engine's environment. */
  environment = {};

  constructor(files = "") {
    this.write(files);
  }

  write(files) {
    const named = Object.entries(typeof files === "string" ? { "main.tf": files } : files);
    this.files = Object.fromEntries(named.map(([name, text]) => [name, text.replaceAll(";", "\n")]));
    this.loaded = undefined;
    return this;
  }

  copy() {
    return Object.assign(new Project(), this, { state: this.state.clone(), fake: this.fake.copy() });
  }

  get outputs() {
    return Object.fromEntries([...this.state.outputs].map(([name, { value }]) => [name, formatLiteral(value)]));
  }

  async validate() {
    return { diagnostics: await validate((await this.#load()).environment) };
  }

  async plan(request = {}) {
    const { environment, inputs } = await this.#load();
    return plan(environment, { state: this.state, inputs, ...request });
  }

  /** Keeps the resulting state as a file would. */
  async apply(approved, record) {
    const result = await apply((await this.#load()).environment, { plan: approved, record });
    result.state.lineage = "test";
    this.state = decodeState(encodeState(result.state), "terraform.tfstate");
    return result;
  }

  async explain(address, request) {
    return explain((await this.#load()).environment, await this.planned(request), address);
  }

  /** The groups of replacements and deletions. */
  async causes(request) {
    return succeeded(await explainPlan((await this.#load()).environment, await this.planned(request))).summary.groups;
  }

  async import(address, id) {
    const { environment, inputs } = await this.#load();
    return importObject(environment, { state: this.state, inputs, address, id });
  }

  async console() {
    const { environment, inputs } = await this.#load();
    return openConsole(environment, { state: this.state, inputs });
  }

  async planned(request) {
    return succeeded(await this.plan(request)).plan;
  }

  /** Plans and applies. Only the apply may fail. The provider's log then holds this apply alone. */
  async attempt(request) {
    this.fake.log = [];
    return this.apply(await this.planned(request));
  }

  async converge(request) {
    succeeded(await this.attempt(request));
    return this;
  }

  async #load() {
    const given = new Map(Object.entries(this.variables).map(([name, text]) => [name, { origin: "flag", text }]));
    this.loaded ??= loadConfiguration({ loader: loaderFromFiles(this.files), given, workspace: "default" });
    const { tree } = succeeded(await this.loaded);
    const providers = inProcessPool(
      new Map([
        [BUILT_IN_PROVIDER, builtInProvider()],
        [FAKE, this.fake],
      ]),
    );
    const { inputs } = succeeded(readInputs(tree.module, given));
    return { environment: { tree, providers, workspace: "default", ...this.environment }, inputs };
  }
}

export const applied = (files) => new Project(files).converge();
