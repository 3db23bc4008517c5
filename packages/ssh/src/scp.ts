// The sending side of SCP, which Terraform's uploads use too, so that machines without SFTP work. Each message is a line:
// `C` for a file, whose bytes and a zero follow, and `D` and `E` around a folder's entries. The other side answers each
// with a zero byte, or with another byte and a line that says why not.
import { createReadStream } from "node:fs";
import { posix } from "node:path";
import type { RemoteConnection } from "@terrace/engine";
import type { ClientChannel } from "ssh2";
import { failure, reasonOf } from "./failure.ts";
import type { Link } from "./link.ts";
import { quoted, remotePath } from "./remote-paths.ts";
import type { Entry } from "./sources.ts";

const LONGEST_COMPLAINT = 4096;

class Sender {
  readonly #link: Link;
  readonly #channel: ClientChannel;
  readonly #closed: Promise<unknown>;
  #answers = "";
  #complaint = "";
  #isOver = false;
  #wake = (): void => {};

  constructor(link: Link, channel: ClientChannel) {
    this.#link = link;
    this.#channel = channel;
    this.#closed = new Promise((resolve) => channel.on("close", resolve));
    channel.setEncoding("utf8").on("data", (text: string) => {
      this.#answers = (this.#answers + text).slice(0, LONGEST_COMPLAINT);
      this.#wake();
    });
    channel.stderr.setEncoding("utf8").on("data", (text: string) => {
      this.#complaint = (this.#complaint + text).slice(0, LONGEST_COMPLAINT);
    });
    channel.on("close", () => {
      this.#isOver = true;
      this.#wake();
    });
  }

  /** Waits for the next answer, and throws unless it is a yes. */
  async accepted(): Promise<void> {
    const isWhole = () => /^\0|\n/.test(this.#answers) || this.#answers.length === LONGEST_COMPLAINT;
    while (!isWhole() && !this.#isOver) await this.#change();
    if (this.#answers.startsWith("\0")) {
      this.#answers = this.#answers.slice(1);
      return;
    }
    const [first = ""] = this.#answers;
    if (first === "\u0001" || first === "\u0002")
      throw failure("The host refused the upload.", this.#answers.slice(1).trim());
    if (first) throw failure("The host's shell printed text as it started, which breaks scp.", this.#answers.trim());
    const message = "The upload was cut short: the connection was lost, or the host has no scp.";
    throw this.#link.lost(message, this.#complaint.trim() || undefined);
  }

  async send(entry: Entry): Promise<void> {
    if ("entries" in entry) {
      await this.#say(`D0755 0 ${entry.name}\n`);
      for (const child of entry.entries) await this.send(child);
      return this.#say("E\n");
    }
    const size = "bytes" in entry ? entry.bytes.length : entry.size;
    await this.#say(`C0644 ${size} ${entry.name}\n`);
    if ("bytes" in entry) await this.#write(entry.bytes);
    else await this.#sendFile(entry.path, size);
    await this.#say("\0");
  }

  async finish(): Promise<void> {
    this.#channel.end();
    await this.#closed;
  }

  #change(): Promise<void> {
    return new Promise((resolve) => {
      this.#wake = resolve;
    });
  }

  /** A channel that closes never calls back, so closing wakes the wait too. */
  async #write(data: Buffer | string): Promise<void> {
    if (data.length === 0 || this.#isOver) return;
    let isWritten = false;
    this.#channel.write(data, () => {
      isWritten = true;
      this.#wake();
    });
    while (!isWritten && !this.#isOver) await this.#change();
  }

  async #say(message: string): Promise<void> {
    await this.#write(message);
    await this.accepted();
  }

  /** No byte past the stated size is sent, as the other side would take it for a message. */
  async #sendFile(path: string, size: number): Promise<void> {
    let read = 0;
    try {
      for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20 }) as AsyncIterable<Buffer>) {
        read += chunk.length;
        if (read > size) break;
        if (this.#isOver) return;
        await this.#write(chunk);
      }
    } catch (thrown) {
      throw failure(`A file of the source could not be read (${reasonOf(thrown)}).`, path);
    }
    if (read !== size) throw failure("A file of the source changed while it was uploaded.", path);
  }
}

function checkNames(entries: readonly Entry[]): void {
  for (const entry of entries) {
    if (entry.name.includes("\n")) throw failure("A name to upload holds a line break.", JSON.stringify(entry.name));
    if ("entries" in entry) checkNames(entry.entries);
  }
}

type Platform = RemoteConnection["platform"];

/** Puts entries into a remote folder. */
export async function uploadInto(
  link: Link,
  platform: Platform,
  folder: string,
  entries: readonly Entry[],
): Promise<void> {
  checkNames(entries);
  const isDeep = entries.some((entry) => "entries" in entry);
  // Without -d, scp writes each of several entries over the last if the folder is missing, and reports success.
  const flags = `-${isDeep ? "r" : ""}${entries.length > 1 ? "d" : ""}t`;
  const sender = new Sender(link, await link.start(`scp ${flags} ${quoted(remotePath(folder, platform), platform)}`));
  await sender.accepted();
  for (const entry of entries) await sender.send(entry);
  await sender.finish();
}

/** Puts one file at a remote path, whose folder must exist. As in Terraform, the path `a/` stands for `a/a`. */
export function uploadAs(link: Link, platform: Platform, destination: string, file: Entry): Promise<void> {
  const path = remotePath(destination, platform);
  const [folder, name] = [path.slice(0, path.lastIndexOf("/") + 1), posix.basename(path)];
  if (["", ".", ".."].includes(name))
    throw failure("The destination of a file must end in the file's name.", destination);
  // With its slash, a folder that is missing is an error. Without, scp would make a file of that name.
  return uploadInto(link, platform, folder, [{ ...file, name }]);
}
