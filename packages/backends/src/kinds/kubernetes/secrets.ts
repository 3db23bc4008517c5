/**
 * A gzipped state in Secrets. The first mebibyte is in the *head*, `NAME`, and each further one in `NAME-part-N`.
 *
 * Kubernetes has no transaction over several objects, and Terraform needs the parts under those very names. Written in
 * place, a state that is cut short would be half old and half new, and lost with the machine that has the journal. So:
 *
 *   1. Store a copy of each new part as `NAME-HASH-copy-N`, with labels that Terraform does not look for.
 *   2. Write the head. From here on the state is the new one.
 *   3. Write the parts.
 *   4. Delete the parts that are left over, and then all copies.
 *
 * A reader takes the head with the parts, or else with one write's copies: gzip's checksum tells which belong together.
 * So any machine reads the old state or the new one. Terraform reports a damaged state between 2 and 3, as it does after a
 * write of its own that was cut short, until the next write. A state of one part is just step 2.
 */
import { gzipSync } from "node:zlib";
import { digest } from "@terrace/system";
import { piecesOf, unpacked } from "../gzip.ts";
import type { Collection, KubeObject } from "./api.ts";

const PART_BYTES = 2 ** 20;
const COPY = /^-([\da-f]{12})-copy-\d+$/;
const PART = /^-part-(\d+)$/;

export type Labels = Readonly<Record<string, string> & Record<"tfstateSecretSuffix" | "tfstateWorkspace", string>>;

/** The Secrets of a state, by what follows the head's name in theirs. */
type Found = ReadonlyMap<string, KubeObject>;

const bytesOf = (secret: KubeObject | undefined): Buffer => Buffer.from(secret?.data?.tfstate ?? "", "base64");

/** Parts that are left over from a longer state are no fault. */
function joined(found: Found, stem: string): Buffer | undefined {
  const pieces = [bytesOf(found.get(""))];
  while (found.has(stem + pieces.length)) pieces.push(bytesOf(found.get(stem + pieces.length)));
  for (; pieces.length > 0; pieces.pop()) {
    const content = unpacked(Buffer.concat(pieces));
    if (content) return content;
  }
  return undefined;
}

export class StateSecrets {
  readonly #secrets: Collection;
  readonly #name: string;
  readonly #labels: Labels;

  constructor(secrets: Collection, name: string, labels: Labels) {
    this.#secrets = secrets;
    this.#name = name;
    this.#labels = labels;
  }

  /** The user's own labels play no part, so that a state is still found after they have changed. */
  async #find(): Promise<Found> {
    const { tfstateSecretSuffix, tfstateWorkspace } = this.#labels;
    const all = await this.#secrets.list(
      `tfstate,tfstateSecretSuffix=${tfstateSecretSuffix},tfstateWorkspace=${tfstateWorkspace}`,
    );
    const stranger = all.find(({ metadata }) => !metadata.name.startsWith(this.#name));
    const found = new Map(
      all
        .filter(({ metadata }) => metadata.name.startsWith(this.#name))
        .map((secret) => [secret.metadata.name.slice(this.#name.length), secret]),
    );
    if (stranger && !found.has(""))
      throw new Error(`the Secret ${stranger.metadata.name} has its labels, but not its name`);
    return found;
  }

  async get(): Promise<Buffer | undefined> {
    const found = await this.#find();
    const endings = [...found.keys()];
    // Terraform creates the head before it fills it.
    if (bytesOf(found.get("")).length === 0 && !endings.some((ending) => PART.test(ending))) return undefined;
    const hashes = new Set(endings.flatMap((ending) => COPY.exec(ending)?.[1] ?? []));
    for (const stem of ["-part-", ...Array.from(hashes, (hash) => `-${hash}-copy-`)]) {
      const content = joined(found, stem);
      if (content) return content;
    }
    throw new Error("it is damaged: one of its Secrets is missing, or they are not of one write");
  }

  async put(content: Buffer): Promise<void> {
    const [found, packed] = [await this.#find(), gzipSync(content)];
    const pieces = piecesOf(packed, PART_BYTES);
    const parts = pieces.map((bytes, at) => ({ bytes, at, ending: at === 0 ? "" : `-part-${at}` }));
    const hash = digest("sha256", packed).toString("hex").slice(0, 12);
    const copies = parts.slice(1).map(({ bytes, at }) => ({ bytes, ending: `-${hash}-copy-${at}` }));
    for (const { ending, bytes } of [...copies, ...parts]) await this.#write(ending, bytes, found.get(ending));
    await this.#remove([...found.keys(), ...copies.map(({ ending }) => ending)], pieces.length);
  }

  async delete(): Promise<void> {
    // Neither a head without its parts nor parts without their head may stay, as those are a damaged state.
    if ((await this.#find()).size > 1) await this.put(Buffer.alloc(0));
    if ((await this.#find()).has("")) await this.#secrets.delete(this.#name);
  }

  async #write(ending: string, bytes: Buffer, old: KubeObject | undefined): Promise<void> {
    const name = this.#name + ending;
    const labels = { ...old?.metadata.labels, ...this.#labels, ...(COPY.test(ending) && { tfstate: "copy" }) };
    const metadata = {
      ...old?.metadata,
      name,
      labels,
      annotations: { ...old?.metadata.annotations, encoding: "gzip" },
    };
    if (await this.#secrets.write({ ...old, metadata, data: { ...old?.data, tfstate: bytes.toString("base64") } }))
      return;
    // A request that was sent again meets its own bytes.
    if (bytesOf(await this.#secrets.get(name)).equals(bytes)) return;
    throw new Error(
      old
        ? "another run has changed it since it was read"
        : `a Secret ${name} exists already, and is not of this state`,
    );
  }

  /** Removes the parts from `count` on, the last first as Terraform cannot bear a gap, and then the copies. */
  async #remove(endings: readonly string[], count: number): Promise<void> {
    const numberOf = (ending: string) => Number(PART.exec(ending)?.[1] ?? 0);
    const surplus = [...new Set(endings)].filter((ending) => numberOf(ending) >= count || COPY.test(ending));
    for (const ending of surplus.sort((a, b) => numberOf(b) - numberOf(a)))
      await this.#secrets.delete(this.#name + ending);
  }
}
