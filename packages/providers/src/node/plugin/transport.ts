/** Sends one request to a gRPC method, such as `/tfplugin5.Provider/Stop`, and gives its one reply. */
export type Transport = (path: string, request: Uint8Array) => Promise<Uint8Array>;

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
