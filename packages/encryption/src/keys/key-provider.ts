import type { BlockSchema } from "@terrace/schema";
import type { Surroundings } from "@terrace/system";
import type { Arguments } from "../arguments.ts";

/** What a provider stores beside the data, to find the same key again. It is JSON data, and no secret. */
export type Hint = Readonly<Record<string, unknown>>;

/**
 * A source of keys. `chained` is the key of the provider that its `chain` names, if it has one. A failure is an `Error`
 * whose message is a clause without secrets.
 */
export interface KeyProvider {
  fresh(chained: Buffer | undefined): Promise<{ key: Buffer; hint: Hint }>;
  again(hint: Hint, chained: Buffer | undefined): Promise<Buffer>;
}

export interface KeyProviderKind {
  readonly schema: BlockSchema;
  readonly takesChain?: boolean;
  /** Checks the arguments, and makes no key yet. Throws `DiagnosticError`. */
  open(given: Arguments, context: Surroundings & { readonly isChained: boolean }): KeyProvider;
}

/** Bytes as JSON holds them, in base64. */
export const bytesOf = (text: unknown): Buffer => Buffer.from(typeof text === "string" ? text : "", "base64");
