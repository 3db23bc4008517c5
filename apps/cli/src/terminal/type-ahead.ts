import { Readable } from "node:stream";

/**
 * The terminal's keys, which can be held back. A line editor echoes all that it is given at once, so lines that were
 * pasted together would otherwise run into each other's results.
 */
export class TypeAhead extends Readable {
  #held = "";
  #holding = false;
  #ended = false;

  constructor() {
    super({ read() {} });
    process.stdin.setEncoding("utf8").on("data", this.#take).on("end", this.#end).on("error", this.#end).resume();
  }

  /** The line editor calls this, also around Ctrl-Z. */
  setRawMode(raw: boolean): void {
    process.stdin.setRawMode(raw);
  }

  hold(): void {
    this.#holding = true;
  }

  release(): void {
    this.#holding = false;
    this.#pass();
  }

  close(): void {
    process.stdin.off("data", this.#take).off("end", this.#end).pause();
  }

  readonly #take = (text: string): void => {
    this.#held += text;
    this.#pass();
  };

  readonly #end = (): void => {
    this.#ended = true;
    this.#pass();
  };

  #pass(): void {
    while (!this.#holding && this.#held !== "") {
      const [piece = ""] = /^[^\r\n]*(?:\r\n?|\n)?/.exec(this.#held) ?? [];
      this.#held = this.#held.slice(piece.length);
      this.emit("data", piece);
    }
    if (this.#ended && !this.#holding) this.emit("end");
  }
}
