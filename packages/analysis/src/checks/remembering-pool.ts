import type { ProviderAddress } from "@terrace/addrs";
import { isDiagnosticError } from "@terrace/diagnostics";
import type { Provider, ProviderPool, Reply } from "@terrace/providers";
import { identical, unmarkDeep, type Value } from "@terrace/values";
import type { Providers } from "../model/providers.ts";

interface Answer {
  readonly config: Value;
  readonly reply: Reply;
}

/** For each kind of block, enough for a large configuration, and few enough that a long session does not pile them up. */
const MOST_KEPT = 256;

const answersByProviders = new WeakMap<Providers, Map<string, Answer[]>>();

const NO_OBJECTION = { diagnostics: [] };

/**
 * A pool for validation alone, which cannot configure a provider. A provider is asked about a block's value once, so a
 * keystroke costs one call at most, and none is started while all its answers are known. Without `asks`, only those count.
 */
export function rememberingPool(providers: Providers, asks: boolean): ProviderPool {
  const answers = answersByProviders.get(providers) ?? new Map<string, Answer[]>();
  answersByProviders.set(providers, answers);

  function ask(address: ProviderAddress, kind: string, marked: Value, call: (provider: Provider) => Reply): Reply {
    const [key, config] = [`${address} ${kind}`, unmarkDeep(marked)];
    const kept = answers.get(key) ?? [];
    const index = kept.findLastIndex((answer) => identical(answer.config, config));
    let [answer] = index < 0 ? [] : kept.splice(index, 1);
    if (!answer && !asks) return Promise.resolve(NO_OBJECTION);
    answer ??= { config, reply: providers.shared(address).then(call, unlessMissing) };
    answers.set(key, [...kept.slice(1 - MOST_KEPT), answer]);
    return answer.reply.then((reply) => {
      // That a process died says nothing of the block.
      if (reply.diagnostics.some(({ summary }) => summary === "Plugin did not respond")) answers.delete(key);
      return reply;
    });
  }

  const checker = (
    address: ProviderAddress,
  ): Pick<Provider, "validateProviderConfig" | "validateResource" | "validateAction" | "callFunction"> => ({
    validateProviderConfig: (config) => ask(address, "", config, (one) => one.validateProviderConfig(config)),
    validateResource: (mode, type, config) =>
      ask(address, `${mode} ${type}`, config, (one) => one.validateResource(mode, type, config)),
    validateAction: (type, config) =>
      ask(address, `action ${type}`, config, async (one) => (await one.validateAction?.(type, config)) ?? NO_OBJECTION),
    callFunction: async (name, args) => (await providers.shared(address)).callFunction(name, args),
  });
  return {
    schema: (address) => providers.schema(address),
    shared: async (address) => checker(address) as Provider,
    open: () => Promise.reject(new Error("An editor never configures a provider.")),
    stop: async () => {},
    close: async () => {},
  };
}

/** A provider may be known by its schema alone. */
function unlessMissing(thrown: unknown): typeof NO_OBJECTION {
  if (isDiagnosticError(thrown)) return NO_OBJECTION;
  throw thrown;
}
