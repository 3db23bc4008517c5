import { AddressReader, addressExpression, invalidAddress } from "./address-reader.ts";
import { formatKey, type InstanceKey } from "./instance-key.ts";
import { formatModuleInstance, type ModuleInstance, within } from "./module.ts";

/** One instance of an `action` block in one instance of a module. To `-invoke`, one with no key means every instance. */
export interface ActionInstance {
  readonly module: ModuleInstance;
  readonly type: string;
  readonly name: string;
  readonly key: InstanceKey;
}

/** The full address, such as `module.a[0].action.type.name["key"]`. */
export const formatActionInstance = ({ module, type, name, key }: ActionInstance): string =>
  within(formatModuleInstance(module), `action.${type}.${name}${formatKey(key)}`);

/** Reads the address of an action. Throws `DiagnosticError`. */
export function parseActionInstance(text: string): ActionInstance {
  const expression = addressExpression(text, "action.aws_lambda_invoke.migrate");
  const reader = new AddressReader(expression);
  const module = reader.modules();
  if (!reader.skip("action")) throw invalidAddress("An action's address is action.TYPE.NAME.", expression);
  const type = reader.name("an action type and name");
  const name = reader.name("an action name after the type");
  const key = reader.key();
  reader.end("An address ends with the action's name or instance key.");
  return { module, type, name, key };
}
