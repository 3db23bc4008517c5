import { closeSync, fstatSync, writeSync } from "node:fs";

export type Stream = "stdout" | "stderr";

const DESCRIPTORS = { stdout: 1, stderr: 2 } as const;
const MOST_BUFFERED = 1 << 16;

// Only one stream is buffered at a time, so that the two keep their order where they meet.
let buffered = "";
let bufferedFor: Stream = "stdout";
let scheduled = false;
let incomplete = false;
let hasHungUp = false;
const closed = new Set<Stream>();

/** Lines that stay under all other output on a terminal. */
export interface Footer {
  /** What to print before and after other output. It is `displaced` if there is any, and `last` when it is to go. */
  replace(displaced: boolean, last: boolean): readonly [erase: string, draw: string];
}

let footer: Footer | undefined;

/** While there is a footer, its owner must call `flush` for each frame, and only whole lines may be written. */
export function setFooter(next: Footer | undefined): void {
  flush(true);
  footer = next;
}

/** Prints text, at the latest when the event loop next turns, or with the footer's next frame. */
export function write(stream: Stream, text: string): void {
  if (stream !== bufferedFor) flush();
  bufferedFor = stream;
  buffered += text;
  if (buffered.length >= MOST_BUFFERED) flush();
  else if (!scheduled && !footer) {
    scheduled = true;
    setImmediate(() => {
      scheduled = false;
      flush();
    });
  }
}

/** Writes what is buffered. */
export function flush(withoutFooter = false): void {
  const text = buffered;
  buffered = "";
  const [erase, draw] = footer?.replace(text !== "", withoutFooter) ?? ["", ""];
  // In one piece, so that it does not flicker.
  if (bufferedFor === "stdout") send("stdout", erase + text + draw);
  else {
    send("stdout", erase);
    send("stderr", text);
    send("stdout", draw);
  }
}

/** A reader that has gone away ends nothing: an apply must still finish and save. */
function send(stream: Stream, text: string): void {
  const bytes = Buffer.from(text);
  for (let done = 0; done < bytes.length && !closed.has(stream); ) {
    try {
      // Windows' console needs Node's stream to show UTF-8. Elsewhere that stream only adds to the start-up time.
      if (process.platform === "win32" && isTerminal(stream)) return void process[stream].write(bytes);
      done += writeSync(DESCRIPTORS[stream], bytes, done);
    } catch (thrown) {
      const { code } = thrown as NodeJS.ErrnoException;
      if (code === "EAGAIN") Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
      else closed.add(stream);
      incomplete ||= code === "ENOSPC" || code === "EFBIG" || code === "EDQUOT";
    }
  }
}

export function isTerminal(stream: Stream | "stdin"): boolean {
  const descriptor = stream === "stdin" ? 0 : DESCRIPTORS[stream];
  return fstatSync(descriptor).isCharacterDevice() && process.getBuiltinModule("node:tty").isatty(descriptor);
}

export function noteHangUp(): void {
  hasHungUp = true;
}

/** Ends the process. Output that did not fit on the disk makes it a failure, as the file would be taken for whole. */
export function exit(code: number): never {
  setFooter(undefined);
  if (incomplete) write("stderr", "Error: the output could not be written in full, for lack of space.\n");
  flush();
  // On its way out Node restores the terminal's settings, and aborts with a core file if the terminal is gone.
  if (hasHungUp || closed.size > 0) for (const descriptor of [0, 1, 2]) closeSync(descriptor);
  process.exit(incomplete ? 1 : code);
}
