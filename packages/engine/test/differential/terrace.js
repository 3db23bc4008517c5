// Runs a step through Terrace's public API, and answers in the form that the peers do.
import { AsyncLocalStorage } from "node:async_hooks";
import { observeOrder } from "./observed-order.js";
import { operationOf } from "./operations.js";

const MODES = { "-destroy": "destroy", "-refresh-only": "refresh-only" };

const plainly = (diagnostics) => diagnostics.map(({ severity, summary, detail }) => ({ severity, summary, detail }));
const hasErrors = (diagnostics) => diagnostics.some(({ severity }) => severity === "error");

/** A provider is not told an object's address. The event that comes before its call, in the same task, has it. */
const currentOperation = new AsyncLocalStorage();

async function runCommand({ command }) {
  if (command !== "exit 0") throw new Error(`"${command}" failed.`);
}

export class Terrace {
  #libraries;

  /** Takes the result of `librariesOf`. */
  constructor(libraries) {
    this.#libraries = libraries;
  }

  /** As `ask` in peers.js, with `order` in place of `edges`, and `stateWithoutFailures`. A run that throws has the error "Crash". */
  async answer(step) {
    try {
      return await this.#answer(step);
    } catch (thrown) {
      return { planDiagnostics: [{ severity: "error", summary: "Crash", detail: thrown.stack }] };
    }
  }

  async #answer(step) {
    const { addrs, config, engine, plan: plans, providers, state: states } = this.#libraries;
    const loader = config.loaderFromFiles(step.files);
    const { tree, diagnostics } = await config.loadConfiguration({ loader, given: new Map(), workspace: "default" });
    if (hasErrors(diagnostics)) return { planDiagnostics: plainly(diagnostics) };
    const planned = await engine.plan(this.#environment(tree), this.#request(step, tree));
    const answer = { planDiagnostics: plainly(planned.diagnostics) };
    if (hasErrors(planned.diagnostics)) return answer;
    const { plan } = planned;
    const schemas = new Map([[addrs.BUILT_IN_PROVIDER, providers.builtInProvider().schema]]);
    const { resource_changes, output_changes } = JSON.parse(plans.planToJson(plan, tree, schemas));

    const events = [];
    const onEvent = (event) => event.kind.startsWith("apply-") && events.push(this.#eventOf(event));
    const applied = await engine.apply({ ...this.#environment(tree), runCommand, onEvent }, { plan });
    const withoutFailures = await this.#applyThrough(() => {}, tree, plan);
    return {
      ...answer,
      plan: { resource_changes, output_changes },
      applyDiagnostics: plainly(applied.diagnostics),
      events,
      state: JSON.parse(states.encodeState(applied.state)),
      stateWithoutFailures: JSON.parse(states.encodeState(withoutFailures.state)),
      order: await observeOrder((gate) => this.#applyThrough(gate, tree, plan)),
    };
  }

  /** Applies with no failures, and lets `gate` decide when each call to the provider begins. */
  #applyThrough(gate, tree, plan) {
    const onEvent = (event) => {
      if (event.kind === "apply-start") currentOperation.enterWith(operationOf(this.#eventOf(event)));
    };
    const environment = this.#environment(tree, () => gate(currentOperation.getStore()));
    const settings = { parallelism: 1000, runCommand: async () => {}, onEvent };
    return this.#libraries.engine.apply({ ...environment, ...settings }, { plan });
  }

  #environment(tree, beforeApply = () => {}) {
    const { addrs, providers } = this.#libraries;
    const { schema, provider } = providers.builtInProvider();
    const apply = async (...args) => {
      await beforeApply();
      return provider.apply(...args);
    };
    const builtIn = [addrs.BUILT_IN_PROVIDER, { schema, provider: { ...provider, apply } }];
    return { tree, workspace: "default", providers: providers.inProcessPool(new Map([builtIn])) };
  }

  #request({ state, flags }, tree) {
    const { addrs, config, state: states } = this.#libraries;
    const given = (name) => flags.filter((flag) => flag.startsWith(name)).map((flag) => flag.slice(name.length));
    return {
      state: states.decodeState(JSON.stringify(state), "terraform.tfstate"),
      inputs: config.readInputs(tree.module, new Map()).inputs,
      mode: MODES[flags.find((flag) => flag in MODES)],
      refresh: !flags.includes("-refresh=false"),
      targets: given("-target=").map((text) => addrs.parseTarget(text)),
      excludes: given("-exclude=").map((text) => addrs.parseTarget(text)),
      replace: given("-replace=").map((text) => addrs.parseResourceInstance(text)),
    };
  }

  #eventOf({ kind, address, action, id }) {
    return { type: kind.replace("-", "_"), address: this.#libraries.addrs.formatResourceInstance(address), action, id };
  }
}
