/** An error as the engine wants it: its message holds no value of the task, and `quoted` may. */
export const failure = (message: string, quoted?: string): Error => new Error(message, { cause: quoted });

/** Says why a socket failed without Node's message, which names the address. */
export function reasonOf(thrown: unknown): string {
  const { code, message } = thrown as NodeJS.ErrnoException;
  return typeof code === "string" ? code : message;
}
