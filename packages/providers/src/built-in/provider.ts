import { checkConfigured, defineBlock, type ProviderSchema } from "@terrace/schema";
import { formatPath, Value } from "@terrace/values";
import { failure } from "../failure.ts";
import type { InProcessProvider, Provider } from "../provider.ts";
import { callBuiltInFunction, functionSchemas } from "./functions.ts";
import { type ReadRemoteState, readRemoteState, remoteStateSchema, validateRemoteState } from "./remote-state.ts";
import { terraformData, terraformDataSchema } from "./terraform-data.ts";

/**
 * The provider of `terraform_data`, `terraform_remote_state` and the `provider::terraform::` functions. It does no I/O
 * itself: without `readRemoteState`, reading that data source is an error diagnostic.
 */
export function builtInProvider(options: { readRemoteState?: ReadRemoteState | undefined } = {}): InProcessProvider {
  const data = terraformDataSchema();
  const types = {
    managed: new Map([["terraform_data", data]]),
    data: new Map([["terraform_remote_state", remoteStateSchema()]]),
    ephemeral: new Map<string, never>(),
  };
  const schema: ProviderSchema = {
    provider: defineBlock({}),
    resource: (mode, type) => types[mode].get(type),
    resourceTypes: (mode) => [...types[mode].keys()],
    functions: functionSchemas(),
    plansDestroy: false,
    movesState: true,
  };
  const succeed = async () => ({ diagnostics: [] });
  const noEphemeral = async (type: string) => ({
    value: Value.null(),
    ...failure("Invalid ephemeral resource", `The built-in provider has no ephemeral resource "${type}".`),
  });
  const provider: Provider = {
    ...terraformData(data),
    validateProviderConfig: succeed,
    configure: succeed,
    validateResource: async (mode, _type, config) => ({
      diagnostics:
        mode === "data"
          ? validateRemoteState(config)
          : checkConfigured(data.block, config).flatMap(
              ({ path, message }) =>
                failure("Invalid configuration", `${formatPath(path).slice(1)} ${message}.`, path).diagnostics,
            ),
    }),
    readData: (_type, config, _meta, address) => readRemoteState(options.readRemoteState, config, address),
    openEphemeral: noEphemeral,
    renewEphemeral: noEphemeral,
    closeEphemeral: noEphemeral,
    callFunction: async (name, args) => ({ ...callBuiltInFunction(name, args), diagnostics: [] }),
  };
  return { schema, provider };
}
