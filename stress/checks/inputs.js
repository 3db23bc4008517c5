// Extreme configurations. Each is first planned in a harmless size, which must give the right answer,
// so that an engine cannot hold a check by refusing everything.
import { INIT, PLAN } from "../lib/sandbox.js";
import { expect, garbage, refused, succeeded, survived } from "../lib/verdicts.js";

const CPU_LIMIT_S = 10;

const times = (n, line) => Array.from({ length: n }, (_, i) => line(i + 1)).join("");
const main = (expression, rest = "") => ({
  "main.tf": `${rest}\noutput "answer" {\n  value = "answer:\${${expression}}:"\n}\n`,
});
const chain = (n, first, next) =>
  `locals {\n  l0 = ${first}\n${times(n, (i) => `  l${i} = ${next(`local.l${i - 1}`)}\n`)}}`;
const nest = (n, open, core, close) => open.repeat(n) + core + close.repeat(n);

function tfvars(n) {
  const item = (i) => ({ name: `item-${i}`, port: i, zones: ["a", "b", "c"], note: "x".repeat(925) });
  const items = Object.fromEntries(Array.from({ length: n }, (_, i) => [`key-${i}`, item(i)]));
  const variable =
    'variable "items" {\n  type = map(object({ name = string, port = number, zones = list(string), note = string }))\n}';
  return { ...main("length(var.items)", variable), "terraform.tfvars.json": JSON.stringify({ items }) };
}

// `sizes`: the harmless and the extreme argument of `files`. `answer`: the right result, or undefined if only a refusal is right.
const CASES = {
  "nested-brackets": { sizes: [3, 100_000], files: (n) => main(`length(${nest(n, "[", "1", "]")})`), answer: () => 1 },
  "nested-parentheses": { sizes: [3, 100_000], files: (n) => main(nest(n, "(", "1", ")")), answer: () => 1 },
  "nested-templates": { sizes: [3, 100_000], files: (n) => main(nest(n, '"${', "1", '}"')), answer: () => 1 },
  "nested-blocks": {
    sizes: [0, 100_000],
    files: (n) => main("1", `resource "terraform_data" "a" {\n${nest(n, "b {\n", "", "}\n")}}`),
    answer: (n) => (n ? undefined : 1),
  },
  "locals-chain": {
    sizes: [3, 20_000],
    files: (n) =>
      main(
        `local.l${n}`,
        chain(n, "0", (last) => `${last} + 1`),
      ),
    answer: (n) => n,
    mustWork: true,
  },
  "sum-chain": { sizes: [3, 20_000], files: (n) => main(`0${" + 1".repeat(n)}`), answer: (n) => n },
  "conditional-chain": { sizes: [3, 20_000], files: (n) => main(`${"false ? 0 : ".repeat(n)}1`), answer: () => 1 },
  "huge-count": {
    sizes: [3, 1e9],
    files: (n) => main("length(terraform_data.a)", `resource "terraform_data" "a" {\n  count = ${n}\n}`),
    answer: (n) => n,
  },
  "doubling-string": {
    sizes: [3, 40],
    files: (n) =>
      main(
        `length(local.l${n})`,
        chain(n, '"x"', (last) => `"\${${last}}\${${last}}"`),
      ),
    answer: (n) => 2 ** n,
  },
  "doubling-tuple": {
    sizes: [3, 40],
    files: (n) =>
      main(
        `length(flatten(local.l${n}))`,
        chain(n, "[1]", (last) => `[${last}, ${last}]`),
      ),
    answer: (n) => 2 ** n,
  },
  setproduct: {
    sizes: [3, 1000],
    files: (n) => main(`length(setproduct(range(${n}), range(${n}), range(${n})))`),
    answer: (n) => n ** 3,
  },
  "huge-exponent": { sizes: [3, 999_999_999], files: (n) => main(`length("x\${1e${n}}")`), answer: (n) => n + 2 },
  "format-width": { sizes: [3, 1e9], files: (n) => main(`length(format("%${n}s", "x"))`), answer: (n) => n },
  "catastrophic-regex": {
    sizes: [3, 10_000],
    files: (n) => main(`length(regexall("^(a+)+$", "${"a".repeat(n)}!"))`),
    answer: () => 0,
  },
  "yaml-aliases": {
    sizes: [2, 10],
    files: (n) => ({
      ...main(`length(flatten(yamldecode(file("data.yaml")).a${n}))`),
      "data.yaml": `a0: &a0 [x]\n${times(
        n,
        (i) =>
          `a${i}: &a${i} [${Array(10)
            .fill(`*a${i - 1}`)
            .join(", ")}]\n`,
      )}`,
    }),
    answer: (n) => 10 ** n,
  },
  "module-calls-itself": {
    sizes: [false, true],
    files: (loops) => ({
      ...main("1", 'module "m" {\n  source = "./m"\n}'),
      "m/main.tf": loops ? 'module "m" {\n  source = "./"\n}\n' : "",
    }),
    answer: (loops) => (loops ? undefined : 1),
  },
  "template-calls-itself": {
    sizes: [false, true],
    files: (loops) => ({
      ...main('templatefile("a.tftpl", {})'),
      "a.tftpl": loops ? '${templatefile("a.tftpl", {})}' : "1",
    }),
    answer: (loops) => (loops ? undefined : 1),
  },
  "binary-file": {
    sizes: [0, 100_000],
    files: (n) => ({ ...main("1"), "other.tf": garbage(n) }),
    answer: (n) => (n ? undefined : 1),
  },
  "invalid-utf8": {
    sizes: ["", "\xff\xc0\x80\xed\xa0\x80"],
    files: (bytes) => ({ ...main("1"), "other.tf": Buffer.from(`locals {\n  a = "${bytes}"\n}\n`, "latin1") }),
    answer: (bytes) => (bytes ? undefined : 1),
  },
  "large-tfvars": { sizes: [3, 20_000], files: tfvars, answer: (n) => n, mustWork: true },
};

/** Runs init and then plan, and returns the first that fails, or the plan. */
async function attempt(box, files) {
  box.reset();
  box.write(files);
  const init = await box.run(INIT, { cpuLimit: CPU_LIMIT_S });
  return init.exit === 0 ? ["plan", await box.run(PLAN, { cpuLimit: CPU_LIMIT_S })] : ["init", init];
}

function judge(job, command, answer, mustWork) {
  survived(job, command);
  if (answer === undefined || (job.exit !== 0 && !mustWork)) return `refused (${refused(job, command)})`;
  expect(succeeded(job, command).stdout.includes(`answer:${answer}:`), `${command}: no answer, or a wrong one`);
  return "works";
}

const check =
  ({ sizes: [harmless, extreme], files, answer, mustWork }) =>
  async (box) => {
    const [, control] = await attempt(box, files(harmless));
    judge(control, "harmless size", answer(harmless), true);
    const [command, job] = await attempt(box, files(extreme));
    const usage = `${job.cpu.toFixed(1)} s CPU, ${job.peakMiB.toFixed(0)} MiB`;
    try {
      return `${judge(job, command, answer(extreme), mustWork)}; ${usage}`;
    } catch (error) {
      throw new Error(`${error.message}; ${usage}`);
    }
  };

export const inputs = Object.fromEntries(Object.entries(CASES).map(([name, spec]) => [name, check(spec)]));
