import type { Lease } from "@terrace/providers";
import { impliedType, plannedDataValue } from "@terrace/schema";
import { EPHEMERAL, isWhollyKnown, mark, unmarkDeep, Value } from "@terrace/values";
import type { Run } from "../run/run.ts";
import { evaluateArguments, schemaOf, validateArguments } from "./arguments.ts";
import type { ResourceClient } from "./client.ts";
import { connect } from "./connect.ts";
import { sensitiveIn, withSensitivity } from "./objects.ts";
import { checkPostconditions, checkPreconditions, type Site } from "./sites.ts";

interface Opened {
  readonly site: Site;
  readonly client: ResourceClient;
  lease: Lease;
  timer?: ReturnType<typeof setTimeout>;
  renewal?: Promise<unknown>;
}

/** The longest delay that a timer takes. */
const LONGEST_WAIT_MS = 2 ** 31 - 1;

/** What stands for an ephemeral resource that is not opened. */
export const unopened = (site: Site): Value => mark(Value.unknown(impliedType(schemaOf(site))), EPHEMERAL);

/** The ephemeral resources of one walk: opened as they come, renewed on time, and closed at its end. */
export class Ephemerals {
  readonly #run: Run;
  readonly #opened: Opened[] = [];
  #closing = false;

  constructor(run: Run) {
    this.#run = run;
  }

  async open(site: Site): Promise<Value> {
    await checkPreconditions(site);
    const schema = schemaOf(site);
    const config = await evaluateArguments(site);
    if (!isWhollyKnown(config))
      return mark(
        withSensitivity(schema, plannedDataValue(schema, unmarkDeep(config)), sensitiveIn(config)),
        EPHEMERAL,
      );
    const client = await connect(site);
    await validateArguments(site, config, client.provider);
    const reply = await this.#step(site, "open", async () => {
      const opened = await client.provider.openEphemeral(site.address.type, config);
      client.check(opened, config);
      return opened;
    });
    const opened = { site, client, lease: reply };
    this.#opened.push(opened);
    this.#scheduleRenewal(opened);
    const value = mark(withSensitivity(schema, reply.value, sensitiveIn(config)), EPHEMERAL);
    await checkPostconditions(site, value);
    return value;
  }

  /** The last opened closes first, since it may rest on an earlier one. */
  async closeAll(): Promise<void> {
    this.#closing = true;
    for (const opened of this.#opened.splice(0).reverse()) {
      clearTimeout(opened.timer);
      await opened.renewal;
      const { site, client, lease } = opened;
      const close = async () => client.check(await client.provider.closeEphemeral(site.address.type, lease.private));
      await this.#run.report.attempt(() => this.#step(site, "close", close));
    }
  }

  #scheduleRenewal(opened: Opened): void {
    const { site, client, lease } = opened;
    if (!lease.renewAt || this.#closing) return;
    const renew = async (): Promise<void> => {
      const reply = await client.provider.renewEphemeral(site.address.type, lease.private);
      client.check(reply);
      opened.lease = { private: reply.private ?? lease.private, renewAt: reply.renewAt };
      this.#scheduleRenewal(opened);
    };
    const delay = Math.min(lease.renewAt.getTime() - Date.now(), LONGEST_WAIT_MS);
    opened.timer = setTimeout(() => {
      opened.renewal = this.#run.report.attempt(() => this.#step(site, "renew", renew));
    }, delay);
  }

  async #step<T>({ address }: Site, action: "open" | "renew" | "close", work: () => Promise<T>): Promise<T> {
    this.#run.emit({ kind: "ephemeral-start", address, action });
    try {
      const result = await work();
      this.#run.emit({ kind: "ephemeral-complete", address, action });
      return result;
    } catch (thrown) {
      this.#run.emit({ kind: "ephemeral-errored", address, action });
      throw thrown;
    }
  }
}
