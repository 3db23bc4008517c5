import {
  convert,
  deepMarks,
  formatPath,
  isOpen,
  limitError,
  mark,
  Type,
  unknownInPlaceOf,
  unmarkDeep,
  Value,
  ValueError,
} from "@terrace/values";
import type { CallContext, FunctionDefinition, Parameter } from "./definition.ts";
import { FunctionError, problem } from "./error.ts";

/**
 * Calls a function: checks the number of arguments, converts them, and deals with nulls, unknowns and marks as the
 * parameters ask. Throws `FunctionError`, whose message never shows the content of a marked argument.
 */
export function callFunction(definition: FunctionDefinition, args: readonly Value[], context: CallContext): Value {
  try {
    return dispatch(definition, args, context);
  } catch (error) {
    const isMarked = args.some((arg) => deepMarks(arg) !== 0);
    throw asFunctionError(error, isMarked);
  }
}

/** The type of a function's result, as far as its parameters' types decide it. */
export function returnTypeOf({ params, variadic, returns }: FunctionDefinition): Type {
  if (typeof returns !== "function") return returns;
  const all = variadic ? [...params, variadic] : params;
  if (all.some(({ type, allowUnknown }) => type.kind === "dynamic" && !allowUnknown)) return Type.dynamic;
  try {
    return returns(all.map(({ type }) => Value.unknown(type)));
  } catch (error) {
    if (error instanceof FunctionError) return Type.dynamic;
    throw error;
  }
}

function dispatch(definition: FunctionDefinition, given: readonly Value[], context: CallContext): Value {
  const { params, variadic, returns } = definition;
  if (given.length < params.length) throw problem(`the argument "${params[given.length]?.name}" is missing`);
  if (given.length > params.length && !variadic) {
    throw problem(`too many arguments: this function takes ${params.length}`, params.length);
  }

  let marks = 0;
  let unknown = false;
  let untyped = false;
  const args = given.slice();
  for (let index = 0; index < args.length; index++) {
    const original = args[index] as Value;
    const parameter = (index < params.length ? params[index] : variadic) as Parameter;
    const hidesKeys = !parameter.allowOpen && isOpen(original);
    if (hidesKeys) marks |= deepMarks(original);
    const arg = converted(hidesKeys ? unknownInPlaceOf(original) : original, parameter, index);
    if (arg.kind === "unknown" && !parameter.allowUnknown) {
      unknown = true;
      untyped ||= arg.type.kind === "dynamic";
    }
    const taken = parameter.allowMarked ? 0 : deepMarks(arg);
    marks |= taken;
    args[index] = taken === 0 ? arg : unmarkDeep(arg);
  }

  const type = typeof returns !== "function" ? returns : untyped ? Type.dynamic : returns(args);

  const result = unknown ? Value.unknown(type) : definition.run(args, context, type);
  return mark(definition.neverNull ? notNull(result) : result, marks);
}

function converted(arg: Value, parameter: Parameter, index: number): Value {
  if (arg.kind === "null" && !parameter.allowNull) throw problem("the argument must not be null", index);
  try {
    return convert(arg, parameter.type);
  } catch (error) {
    if (!(error instanceof ValueError)) throw error;
    throw new FunctionError(withPath(error), index, error.message);
  }
}

function notNull(result: Value): Value {
  if (result.kind !== "unknown" || result.refinement?.notNull) return result;
  return mark(Value.unknown(result.type, { ...result.refinement, notNull: true }), result.marks);
}

function withPath({ path, message }: ValueError): string {
  return path.length === 0 ? message : `at ${formatPath(path)}: ${message}`;
}

const WITHHELD = "the reason is not shown, because it could reveal a sensitive argument";

function asFunctionError(error: unknown, isMarked: boolean): unknown {
  if (error instanceof RangeError && /string length/i.test(error.message))
    return problem(limitError("stringLength").message);
  if (error instanceof ValueError)
    return new FunctionError(isMarked ? error.message : withPath(error), undefined, error.message);
  if (error instanceof FunctionError && isMarked) return problem(error.discreetMessage ?? WITHHELD, error.argument);
  return error;
}
