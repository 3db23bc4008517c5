import { parseJson, Value, valueFromJson } from "@terrace/values";
import { callFunction, findFunction } from "../src/index.ts";

export const context = { impure: true, renderTemplate: () => Value.string("") };

/** Calls a built-in function. Arguments may be values or plain data. */
export function call(name, ...args) {
  const values = args.map((arg) => (arg?.kind ? arg : valueFromJson(parseJson(JSON.stringify(arg)))));
  return callFunction(findFunction(name), values, context);
}
