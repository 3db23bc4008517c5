import { connect } from "node:net";
import type { Duplex } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@terrace/diagnostics";
import type { RemoteConnection, RemoteLogin } from "@terrace/engine";
import type { Surroundings } from "@terrace/system";
import type { Client, ClientChannel, ExecOptions } from "ssh2";
import { agentFor } from "./agent.ts";
import { failure } from "./failure.ts";
import { throughProxy } from "./proxy.ts";
import { type Credentials, credentialsFor, signIn } from "./sign-in.ts";

/** A machine that is starting may accept a connection and then say nothing. */
const LONGEST_ATTEMPT_MS = 30_000;
const SHORTEST_ATTEMPT_MS = 1000;
const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 10_000;

const interrupted = (): Error => failure("The run was interrupted.");

const forward = (bastion: Client, { host, port }: RemoteLogin): Promise<Duplex> =>
  new Promise((resolve, reject) => {
    bastion.forwardOut("127.0.0.1", 0, host, port, (thrown, channel) =>
      thrown ? reject(failure("the bastion could not reach the host")) : resolve(channel),
    );
  });

const exec = (client: Client, command: string, options: ExecOptions): Promise<ClientChannel> =>
  new Promise((resolve, reject) => {
    client.exec(command, options, (thrown, channel) => (thrown ? reject(thrown) : resolve(channel)));
  });

/**
 * The way to one machine, for one provisioner. It connects when a command needs it, and again if the machine has hung up
 * between two commands. A command that has started is never sent twice.
 */
export class Link {
  readonly #connection: RemoteConnection;
  readonly #target: Credentials;
  readonly #bastion: Credentials | undefined;
  readonly #signal: AbortSignal | undefined;
  readonly #onConnected: () => void;
  /** Aborting it destroys the socket of the present attempt, and with that all that runs over it. */
  #line = new AbortController();
  #client: Client | undefined;
  #forwardsAgent: boolean;
  readonly #hangUp = (): void => this.#line.abort();

  /** Throws if a key or the agent is of no use. */
  constructor(
    connection: RemoteConnection,
    surroundings: Surroundings,
    signal: AbortSignal | undefined,
    onConnected: () => void,
  ) {
    const agent = agentFor(connection, surroundings);
    this.#connection = connection;
    this.#target = credentialsFor(connection.target, "host", agent);
    this.#bastion = connection.bastion && credentialsFor(connection.bastion, "bastion", agent);
    this.#forwardsAgent = agent !== undefined;
    this.#signal = signal;
    this.#onConnected = onConnected;
    signal?.addEventListener("abort", this.#hangUp);
  }

  get isUp(): boolean {
    return this.#client !== undefined;
  }

  /** Connects, unless the link is up. Rejects once the connection's timeout has passed. */
  async open(): Promise<Client> {
    this.#client ??= await this.#connect();
    return this.#client;
  }

  /** Starts a command, which must be quoted already. */
  async start(command: string, options: ExecOptions = {}): Promise<ClientChannel> {
    const client = await this.open();
    try {
      return await exec(client, command, { ...options, agentForward: this.#forwardsAgent } as ExecOptions);
    } catch (thrown) {
      if (!this.#forwardsAgent || !/agent forwarding/.test(messageOf(thrown)))
        throw this.lost(`The host did not start the command (${messageOf(thrown)}).`);
      // The refusal comes before the command is sent.
      this.#forwardsAgent = false;
      return this.start(command, options);
    }
  }

  /** The error for work that ended without a result, which an interrupt may have caused. */
  lost(message: string, quoted?: string): Error {
    return this.#signal?.aborted ? interrupted() : failure(message, quoted);
  }

  close(): void {
    this.#signal?.removeEventListener("abort", this.#hangUp);
    this.#client?.end();
    this.#hangUp();
  }

  async #connect(): Promise<Client> {
    const deadline = Date.now() + this.#connection.timeoutMs;
    for (let pause = FIRST_PAUSE_MS; !this.#signal?.aborted; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
      try {
        return await this.#attempt(Math.max(SHORTEST_ATTEMPT_MS, Math.min(LONGEST_ATTEMPT_MS, deadline - Date.now())));
      } catch (thrown) {
        this.#hangUp();
        const left = deadline - Date.now();
        if (left <= 0)
          throw this.lost(`There was no connection within the timeout. In the last try, ${messageOf(thrown)}.`);
        await sleep(Math.min(pause, left), undefined, { signal: this.#signal }).catch(() => {});
      }
    }
    throw interrupted();
  }

  async #attempt(limitMs: number): Promise<Client> {
    this.#line = new AbortController();
    const { signal } = this.#line;
    let isLate = false;
    const timer = setTimeout(() => {
      isLate = true;
      this.#hangUp();
    }, limitMs);
    try {
      const client = await this.#signInToAll(signal);
      client.on("close", () => {
        if (this.#client !== client) return;
        this.#client = undefined;
        this.#hangUp();
      });
      this.#onConnected();
      return client;
    } catch (thrown) {
      throw isLate ? failure("no answer came in time") : thrown;
    } finally {
      clearTimeout(timer);
    }
  }

  async #signInToAll(signal: AbortSignal): Promise<Client> {
    const { proxy, target } = this.#connection;
    const first = this.#bastion ?? this.#target;
    const { host, port } = first.login;
    const socket = proxy ? await throughProxy(proxy, first.login, signal) : connect({ host, port });
    // Without this, each small message of SCP waits for the acknowledgement of the last.
    socket.setNoDelay();
    signal.addEventListener("abort", () => socket.destroy());
    const client = await signIn(first, socket);
    return this.#bastion ? signIn(this.#target, await forward(client, target)) : client;
  }
}
