/** Takes one message of a stream, and says whether more are wanted. It must not throw. */
export type MessageListener = (message: Uint8Array) => boolean;

/**
 * Sends one request to a gRPC method, such as `/tfplugin5.Provider/Stop`, and gives its one reply. With `onMessage` the
 * method answers with a stream, and the result is empty and comes at the stream's end.
 */
export type Transport = (path: string, request: Uint8Array, onMessage?: MessageListener) => Promise<Uint8Array>;

/** The server answered with an error. Any other rejection means that it did not answer. */
export class StatusError extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** The status for a method that the server does not know. */
export const UNIMPLEMENTED = 12;
