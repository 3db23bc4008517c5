import { messageOf } from "@terrace/diagnostics";
import { editing } from "./editing.ts";
import { runs } from "./runs.ts";

/** What the page can ask of a worker. Arguments and results are plain data. */
export type Calls = typeof editing & typeof runs;

export interface Request {
  readonly id: number;
  readonly name: keyof Calls;
  readonly args: readonly unknown[];
}

export type Reply = { readonly id: number } & ({ readonly result: unknown } | { readonly fault: string });

const calls: Calls = { ...editing, ...runs };
let turn: Promise<void> = Promise.resolve();

// One at a time, as each request brings the files that it is about.
addEventListener("message", ({ data: { id, name, args } }: MessageEvent<Request>) => {
  turn = turn.then(async () => {
    try {
      postMessage({ id, result: await Reflect.apply(calls[name], undefined, args) } satisfies Reply);
    } catch (thrown) {
      postMessage({ id, fault: messageOf(thrown) } satisfies Reply);
    }
  });
});
