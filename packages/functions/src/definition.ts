import type { Type, Value } from "@terrace/values";

/** The outside world, as functions see it. Paths are as the user wrote them, relative to `cwd`. */
export interface Host {
  /** With `windows`, paths may have backslashes, drives and shares. `posix` unless given. */
  readonly pathStyle?: "posix" | "windows" | undefined;
  readonly cwd: string;
  /** What `path.cwd` gives, when `-chdir` makes that differ from `cwd`. */
  readonly originalCwd?: string | undefined;
  readonly home?: string | undefined;
  /** Undefined if there is no such file. Throws for any other failure. */
  readFile(path: string): Uint8Array | undefined;
  /** As `readFile`, but gives the file's hash, at any size. Without it, the file is read whole and hashed in JavaScript. */
  digestFile?(path: string, algorithm: "md5" | "sha1" | "sha256" | "sha512"): Uint8Array | undefined;
  /** The hash of a text's UTF-8 bytes. Where this is absent or gives nothing, the text is hashed in JavaScript. */
  digestText?(
    text: string,
    algorithm: "md5" | "sha1" | "sha256" | "sha512",
    notation: "hex" | "base64",
  ): string | undefined;
  fileKind(path: string): "file" | "directory" | "other" | undefined;
  listDirectory(path: string): string[];
  now(): Date;
}

/** What a call may depend on besides its arguments. */
export interface CallContext {
  /** Without one, functions that need files fail. */
  readonly host?: Host | undefined;
  /** When false, `timestamp`, `uuid` and `bcrypt` give unknowns. */
  readonly impure: boolean;
  /** Without one, `plantimestamp` is unknown. */
  readonly planTime?: Date | undefined;
  /** Given by the evaluator, which knows the syntax. Throws `FunctionError`. */
  renderTemplate(text: string, filename: string, variables: ReadonlyMap<string, Value>): Value;
}

/** One parameter, and the cases that the function wants to handle itself. */
export interface Parameter {
  readonly name: string;
  readonly type: Type;
  /** Otherwise a null is an error. */
  readonly allowNull?: boolean | undefined;
  /** Otherwise an unknown makes the result unknown. A collection that only holds unknowns is always passed. */
  readonly allowUnknown?: boolean | undefined;
  /**
   * Otherwise marks at any depth are taken off, and put on the result. With this, they are `run`'s to pass on; so, as
   * in Terraform, an unknown result for which `run` was not called has them only once it is known.
   */
  readonly allowMarked?: boolean | undefined;
  /** Otherwise an open object, whose keys are not all known, counts as unknown. */
  readonly allowOpen?: boolean | undefined;
}

/** A function's contract and its code. Call it through `callFunction`, which enforces the contract. */
export interface FunctionDefinition {
  readonly summary: string;
  readonly params: readonly Parameter[];
  readonly variadic?: Parameter | undefined;
  /** A function here also sees unknown arguments, so it is the place to check their types. */
  readonly returns: Type | ((args: Value[]) => Type);
  /** Unknown results are refined as not null. */
  readonly neverNull?: boolean | undefined;
  run(args: Value[], context: CallContext, returnType: Type): Value;
}

/** One value for each parameter, and then the variadic ones. */
type Arguments<Params extends readonly Parameter[]> = [...{ -readonly [I in keyof Params]: Value }, ...Value[]];

interface ValuesDefinition<Params extends readonly Parameter[]> extends Omit<FunctionDefinition, "returns" | "run"> {
  readonly params: Params;
  readonly returns: Type | ((args: Arguments<Params>) => Type);
  run(args: Arguments<Params>, context: CallContext, returnType: Type): Value;
}

/**
 * Defines a function that takes and returns `Value`s. `run` gets them converted, and sees a null, an unknown or a mark
 * only where its parameter allows it. For a bad argument it throws `FunctionError`.
 */
export function defineOnValues<const Params extends readonly Parameter[]>(
  definition: ValuesDefinition<Params>,
): FunctionDefinition {
  const { summary, params, variadic, returns, neverNull, run } = definition as unknown as FunctionDefinition;
  return { summary, params, variadic, returns, neverNull, run };
}
