import type { ProviderAddress } from "@terrace/addrs";
import type { ModuleTree } from "@terrace/config";
import { defineOnValues, type FunctionDefinition, FunctionError } from "@terrace/functions";
import type { FunctionResult, ProviderPool } from "@terrace/providers";
import type { FunctionSchema, Schemas } from "@terrace/schema";
import { isWhollyKnown, stringifyJson, Type, Value, valueToJson } from "@terrace/values";

const ANY_FUNCTION: FunctionDefinition = {
  summary: "A provider's function, which cannot be called without the provider.",
  params: [],
  variadic: { name: "arguments", type: Type.dynamic, allowNull: true, allowUnknown: true },
  returns: Type.dynamic,
  run: () => Value.unknown(),
};

/**
 * Lets synchronous evaluation call providers. A call without an answer yet gives an unknown and sends the request;
 * `settle` then waits for the answers and evaluates again.
 */
export class ProviderFunctions {
  readonly #pool: ProviderPool;
  readonly #schemas: Schemas | undefined;
  readonly #definitions = new Map<FunctionSchema, FunctionDefinition>();
  #awaited: Promise<unknown>[] = [];

  constructor(pool: ProviderPool, schemas: Schemas | undefined) {
    this.#pool = pool;
    this.#schemas = schemas;
  }

  /** `fullName` is as in `provider::aws::arn_parse`, with a name from the module's `required_providers`. */
  find(tree: ModuleTree, fullName: string): FunctionDefinition | undefined {
    const [, localName = "", name = "", ...rest] = fullName.split("::");
    const address = tree.module.requiredProviders.get(localName)?.address;
    if (address === undefined || rest.length > 0) return undefined;
    if (!this.#schemas?.has(address)) return ANY_FUNCTION;
    const schema = this.#schemas.get(address)?.functions.get(name);
    if (!schema) return undefined;
    const definition = this.#definitions.get(schema) ?? this.#define(address, name, schema);
    this.#definitions.set(schema, definition);
    return definition;
  }

  /** Repeats an evaluation until no call in it lacks its answer. */
  settle<T>(evaluate: () => T): T | Promise<T> {
    const result = evaluate();
    if (this.#awaited.length === 0) return result;
    const answers = Promise.all(this.#awaited);
    this.#awaited = [];
    return answers.then(() => this.settle(evaluate));
  }

  #define(address: ProviderAddress, name: string, schema: FunctionSchema): FunctionDefinition {
    const calls = new Map<string, FunctionResult | Promise<unknown>>();
    const send = async (key: string, args: Value[]): Promise<void> => {
      const provider = await this.#pool.shared(address);
      const { diagnostics, ...result } = await provider.callFunction(name, args);
      const failure = diagnostics.find(({ severity }) => severity === "error");
      calls.set(key, failure ? { ...result, error: { text: `${failure.summary}: ${failure.detail}` } } : result);
    };
    const run = (args: Value[]): Value => {
      if (!args.every(isWhollyKnown)) return Value.unknown(schema.returns);
      const key = stringifyJson(args.map((argument) => valueToJson(argument, Type.dynamic)));
      const call = calls.get(key) ?? send(key, args);
      calls.set(key, call);
      if (call instanceof Promise) {
        this.#awaited.push(call);
        return Value.unknown(schema.returns);
      }
      if (call.error) throw new FunctionError(call.error.text, call.error.argument);
      return call.value;
    };
    const { parameters, variadic, returns, summary = "" } = schema;
    return defineOnValues({ summary, params: parameters, variadic, returns, run });
  }
}
