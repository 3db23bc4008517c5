import { plain } from "@terrace/render/style";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { Activity } from "../src/views/activity.ts";
import { liveLines } from "../src/views/live.ts";
import { Progress } from "../src/views/progress.ts";

const address = "t.a";

test("a pipe is reminded of long work every ten seconds", () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval", "performance"] });
  onTestFinished(() => vi.useRealTimers());
  const lines = [];
  const progress = new Progress({ paint: plain, say: (line) => lines.push(line) });
  progress.show({ type: "apply_start", action: "create", address });
  vi.advanceTimersByTime(25_000);
  progress.show({ type: "apply_complete", action: "create", address, id: "1" });
  vi.advanceTimersByTime(25_000);
  progress.end();
  expect(lines).toEqual([
    "t.a: Creating...",
    "t.a: Still creating... [10s elapsed]",
    "t.a: Still creating... [20s elapsed]",
    "t.a: Creation complete after 25s [id=1]",
  ]);
});

test("the live display fits any window", () => {
  const windows = fc.record({ columns: fc.integer({ min: 10, max: 120 }), rows: fc.integer({ min: 3, max: 50 }) });
  fc.assert(
    fc.property(windows, fc.nat(40), (window, count) => {
      const activity = new Activity("Applying", "apply_start", 100_000);
      for (let at = 0; at < count; at++) activity.start(`t.${"a".repeat(at * 4)}`, "Creating", { type: "apply_start" });
      const lines = liveLines(activity, performance.now(), window, plain);
      expect(lines.length).toBeLessThan(window.rows);
      expect(lines.filter((line) => line.length >= window.columns)).toEqual([]);
    }),
  );
});

test("a provisioner's output loses its colours, and cannot write over a line", () => {
  const lines = [];
  const progress = new Progress({ paint: plain, say: (line) => lines.push(line) });
  const output = "\r10%\r\u001b[32mdone\u001b[0m\b";
  progress.show({ type: "provision_progress", provisioner: "remote-exec", address, output });
  progress.end();
  expect(lines).toEqual(["t.a (remote-exec): 10%", "t.a (remote-exec): done\\u0008"]);
});
