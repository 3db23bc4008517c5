// What counts as success, as a clear refusal and as a crash. A check fails by throwing.
const CRASH = new RegExp(
  [
    /^(panic|fatal error): .*|goroutine \d+ \[|panic in function.*/,
    /^\s+at .+:\d+:\d+\)?$|\b(Range|Type|Reference)Error\b.*/,
    /Maximum call stack size|heap out of memory|Invalid (string|array) length/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "m",
);

export function expect(condition, complaint) {
  if (!condition) throw new Error(complaint);
}

/** The complete lines of a `-json` stream. */
export const events = (job) =>
  job.stdout
    .split("\n")
    .filter((line) => /^\{.*\}$/.test(line))
    .map((line) => JSON.parse(line));

export const errorLine = (job) => /^(?:│ |\{.*"@message": ?")?(Error\b[^"\n]{0,70})/m.exec(job.output)?.[1];

export function survived(job, what) {
  expect(!job.overran, `${what}: ${job.overran}`);
  const crash = CRASH.exec(job.output)?.[0];
  expect(!crash, `${what} crashed: ${crash?.trim().slice(0, 70)}`);
  return job;
}

export function succeeded(job, what) {
  survived(job, what);
  expect(job.exit === 0, `${what}: exit ${job.exit} (${errorLine(job) ?? "no message"})`);
  return job;
}

/** Returns the first line of the error. */
export function refused(job, what) {
  survived(job, what);
  expect(job.exit === 1, `${what}: exit ${job.exit}, not 1`);
  expect(errorLine(job), `${what}: exit 1 without an "Error" line`);
  return errorLine(job);
}

/** Bytes that look random and are the same in every run. */
export function garbage(length) {
  let seed = 1;
  return Buffer.from(
    Array.from({ length }, () => {
      seed = (seed * 48271) % 2147483647;
      return seed & 255;
    }),
  );
}
