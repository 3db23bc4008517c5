import { DiagnosticError, error, isDiagnosticError, messageOf } from "@terrace/diagnostics";
import type { Metadata } from "../envelope.ts";
import type { KeyProvider } from "./key-provider.ts";

/** A key provider with those that it is chained to. Each key is made once, as that is slow on purpose or costs a request. */
export class KeySource {
  /** Its name in an envelope's metadata. */
  readonly name: string;
  readonly #address: string;
  readonly #provider: KeyProvider;
  readonly chain: KeySource | undefined;
  readonly #byHints = new Map<string, Promise<Buffer>>();
  #fresh: Promise<{ key: Buffer; meta: Metadata }> | undefined;

  constructor(address: string, alias: string | undefined, provider: KeyProvider, chain: KeySource | undefined) {
    this.name = alias ?? address;
    this.#address = address;
    this.#provider = provider;
    this.chain = chain;
  }

  /** The key with which this run writes, and what to store with the data. */
  forWriting(): Promise<{ key: Buffer; meta: Metadata }> {
    this.#fresh ??= this.#asking(async () => {
      const chained = await this.chain?.forWriting();
      const { key, hint } = await this.#provider.fresh(chained?.key);
      const meta = { ...chained?.meta, [this.name]: Buffer.from(JSON.stringify(hint)).toString("base64") };
      this.#byHints.set(this.#hintsIn(meta) as string, Promise.resolve(key));
      return { key, meta };
    });
    return this.#fresh;
  }

  /** Undefined if the data was not written with this provider. */
  forReading(meta: Metadata): Promise<Buffer> | undefined {
    const hints = this.#hintsIn(meta);
    if (hints === undefined) return undefined;
    const key =
      this.#byHints.get(hints) ??
      this.#asking(async () => {
        const hint = JSON.parse(Buffer.from(meta[this.name] as string, "base64").toString());
        return this.#provider.again(hint, await this.chain?.forReading(meta));
      });
    this.#byHints.set(hints, key);
    return key;
  }

  #hintsIn(meta: Metadata): string | undefined {
    const [own, chained] = [meta[this.name], this.chain ? this.chain.#hintsIn(meta) : ""];
    return typeof own === "string" && chained !== undefined ? `${own} ${chained}` : undefined;
  }

  #asking<T>(work: () => Promise<T>): Promise<T> {
    return work().catch((thrown) => {
      if (isDiagnosticError(thrown)) throw thrown;
      const cause = messageOf(thrown).replace(/\.$/, "");
      throw new DiagnosticError(
        error("Unable to fetch encryption key data", `${this.#address} gave no key: ${cause}.`),
      );
    });
  }
}
