/** Encrypts a text at once, with a key that is already at hand. The result is one line. */
export type Seal = (content: Buffer) => Buffer;

/**
 * Stands between a store and every byte that it writes: the state, its backup, the journal and a rescued state.
 * `@terrace/encryption` makes one from OpenTofu's settings. Its methods reject with a `DiagnosticError`.
 */
export interface Cipher {
  /** Gets the key for writing. Undefined if what is written stays plain. */
  sealer(): Promise<Seal | undefined>;
  /** The plain text of what was stored. It `isOutdated` if it would now be written in another way. */
  open(content: Buffer, filename: string): Promise<{ content: Buffer; isOutdated: boolean }>;
}
