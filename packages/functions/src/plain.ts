import {
  type BoolValue,
  type ExactNumber,
  isWhollyKnown,
  Numbers,
  type NumberValue,
  type SequenceValue,
  type StringValue,
  Type,
  Value,
} from "@terrace/values";
import { type CallContext, defineOnValues, type FunctionDefinition } from "./definition.ts";
import { problem } from "./error.ts";

/** A type of the language, with the way its values are written in plain JavaScript. */
export interface Plain<T> {
  readonly type: Type;
  /** Takes a known value of `type`. `argument` is its place in the call, for errors. */
  read(value: Value, argument: number): T;
  write(plain: T): Value;
}

function bigInteger(value: Value, argument: number): bigint {
  const integer = Numbers.toBigInt((value as NumberValue).value);
  if (integer === undefined) throw problem("a whole number is required", argument);
  return integer;
}

const INT64_LIMIT = 2n ** 63n;

function integer(value: Value, argument: number): number {
  const safe = Numbers.toSafeInteger((value as NumberValue).value);
  if (safe !== undefined) return safe;
  const big = bigInteger(value, argument);
  if (big >= INT64_LIMIT || big < -INT64_LIMIT) throw problem("the number must fit in 64 bits", argument);
  return Number(big);
}

const acceptsNull = new WeakSet<Plain<unknown>>();

function readElement<T>(element: Plain<T>, value: Value, argument: number): T {
  if (value.kind === "null" && !acceptsNull.has(element)) throw problem("the elements must not be null", argument);
  return element.read(value, argument);
}

const plain = <T>(type: Type, read: Plain<T>["read"], write: Plain<T>["write"]): Plain<T> => ({ type, read, write });

/** The types for `define`. */
export const Plain = {
  string: plain<string>(Type.string, (value) => (value as StringValue).value, Value.string),
  bool: plain<boolean>(Type.bool, (value) => (value as BoolValue).value, Value.bool),
  number: plain<ExactNumber>(Type.number, (value) => (value as NumberValue).value, Value.number),
  /** A whole number of at most 64 bits, for counts and positions. Past 2^53 it is rounded. */
  integer: plain<number>(Type.number, integer, Value.number),
  bigInteger: plain<bigint>(Type.number, bigInteger, Value.number),
  /** Null elements are an error, unless `element` is `nullable`. */
  list: <T>(element: Plain<T>) =>
    plain<readonly T[]>(
      Type.list(element.type),
      (value, argument) => (value as SequenceValue).items.map((item) => readElement(element, item, argument)),
      (items) =>
        Value.list(
          element.type,
          items.map((item) => element.write(item)),
        ),
    ),
  nullable<T>(inner: Plain<T>): Plain<T | null> {
    const nullable = plain<T | null>(
      inner.type,
      (value, argument) => (value.kind === "null" ? null : inner.read(value, argument)),
      (item) => (item === null ? Value.null(inner.type) : inner.write(item)),
    );
    acceptsNull.add(nullable);
    return nullable;
  },
};

interface PlainParameter<T> {
  readonly name: string;
  readonly type: Plain<T>;
}

interface PlainDefinition<Args extends unknown[], Rest, Result> {
  readonly summary: string;
  readonly params: { readonly [I in keyof Args]: PlainParameter<Args[I]> };
  readonly variadic?: PlainParameter<Rest>;
  readonly returns: Plain<Result>;
  /** The result differs from call to call, so it stays unknown until apply. */
  readonly impure?: boolean;
  /** False for the few functions whose unknown results Terraform does not refine as not null. */
  readonly neverNull?: false;
  /** After the parameters come the context, and the variadic arguments in one array. */
  readonly run: NoInfer<(...args: [...Args, context: CallContext, rest: Rest[]]) => Result>;
}

/**
 * Defines a function on plain JavaScript values. An unknown anywhere in an argument makes the result unknown, marks
 * pass to the result, and a null is an error unless the parameter's type accepts one.
 */
export function define<Args extends unknown[], Rest, Result>(
  definition: PlainDefinition<Args, Rest, Result>,
): FunctionDefinition {
  const { summary, variadic, returns, impure } = definition;
  const params: readonly PlainParameter<unknown>[] = definition.params;
  const run = definition.run as (...args: unknown[]) => Result;
  const parameter = ({ name, type }: PlainParameter<unknown>) => ({
    name,
    type: type.type,
    allowNull: acceptsNull.has(type),
  });
  return defineOnValues({
    summary,
    params: params.map(parameter),
    variadic: variadic && parameter(variadic),
    returns: returns.type,
    neverNull: definition.neverNull ?? !acceptsNull.has(returns),
    run(args, context) {
      if (!args.every(isWhollyKnown) || (impure && !context.impure)) return Value.unknown(returns.type);
      const count = params.length;
      const given = new Array<unknown>(count + 2);
      const rest: Rest[] = [];
      for (let at = 0; at < args.length; at++) {
        const arg = args[at] as Value;
        if (at < count) given[at] = params[at]?.type.read(arg, at);
        else if (variadic) rest.push(variadic.type.read(arg, at));
      }
      given[count] = context;
      given[count + 1] = rest;
      return returns.write(run(...given));
    },
  });
}

/** Defines a function from one string to another. */
export function defineOnText(
  summary: string,
  run: (text: string, context: CallContext) => string,
  name = "str",
): FunctionDefinition {
  return define({ summary, params: [{ name, type: Plain.string }], returns: Plain.string, run });
}
