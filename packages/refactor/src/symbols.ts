// A symbol is what a module declares, written as its address: `var.a`, `local.a`, `output.a`, `module.a`, `check.a`, `T.a`,
// `data.T.a`, `ephemeral.T.a` or `action.T.a`.
import type { Range } from "@terrace/diagnostics";
import { type Block, parseExpression, type ReferenceExpression, type Step, staticKey } from "@terrace/parser";
import { refusal } from "./files.ts";

const NAMED = ["var", "local", "module"];
/** No expression of a module can refer to these. */
const DECLARED_ONLY = ["output", "check"];
const TYPED = ["data", "ephemeral", "action"];
const NOT_DECLARED = ["count", "each", "path", "terraform", "tofu", "self"];
const KEYWORDS = [...NAMED, ...DECLARED_ONLY, ...TYPED, ...NOT_DECLARED, "resource"];

const resourceSymbol = (type: string, name: string): string =>
  `${KEYWORDS.includes(type) ? "resource." : ""}${type}.${name}`;

export function symbolOfBlock({ type, labels }: Block): string | undefined {
  const [first = "", second] = labels;
  if (labels.length === 1 && ["variable", "module", ...DECLARED_ONLY].includes(type))
    return `${type === "variable" ? "var" : type}.${first}`;
  if (second === undefined || labels.length > 2) return undefined;
  if (type === "resource") return resourceSymbol(first, second);
  return TYPED.includes(type) ? `${type}.${first}.${second}` : undefined;
}

/** The symbol that a reference begins with, and the step that holds its name. */
export function symbolOfReference({ name, steps }: ReferenceExpression): { symbol: string; step: Step } | undefined {
  const used = name === "resource" || TYPED.includes(name) ? 2 : 1;
  const keys = steps.slice(0, used).map(staticKey);
  const step = steps[used - 1];
  if (!step || NOT_DECLARED.includes(name) || !keys.every((key) => typeof key === "string" && key !== ""))
    return undefined;
  const [first, second] = keys as [string, string];
  if (name === "resource") return { symbol: resourceSymbol(first, second), step };
  const isKeyword = NAMED.includes(name) || TYPED.includes(name);
  return { symbol: isKeyword ? [name, ...keys].join(".") : resourceSymbol(name, first), step };
}

/** Splits an address that a caller wrote into its symbol and the keys after that. Throws if it is none. */
export function readAddress(text: string): { symbol: string; rest: (string | number)[] } {
  const { expression: node } = parseExpression(text, "<address>");
  const found = node.kind === "reference" && symbolOfReference(node);
  const rest = found ? node.steps.slice(node.steps.indexOf(found.step) + 1).map(staticKey) : [];
  if (!found || rest.includes(undefined))
    throw refusal(`${JSON.stringify(text)} is not an address such as var.region, output.ip or aws_instance.web.`);
  const symbol = DECLARED_ONLY.includes(node.name) ? found.symbol.slice("resource.".length) : found.symbol;
  return { symbol, rest: rest as (string | number)[] };
}

/** As `readAddress`, for a whole symbol with nothing after it. */
export function readSymbol(text: string): string {
  const { symbol, rest } = readAddress(text);
  if (rest.length > 0) throw refusal(`${text} is only a part of ${symbol}. Name the whole.`);
  return symbol;
}

export const nameOf = (symbol: string): string => symbol.slice(symbol.lastIndexOf(".") + 1);

/** Whether a state holds its objects, so that they are lost under a new name unless they are moved. */
export const isStored = (symbol: string): boolean =>
  /^(module|resource)\./.test(symbol) || !KEYWORDS.includes(symbol.slice(0, symbol.indexOf(".")));

/** The name in a label, a key or a step, without its quotes or its dot. JSON may have escaped either. */
export function nameIn({ file, start, end }: Range, name: string): Range {
  const written = file.text.slice(start, end);
  if (written.endsWith(name)) return { file, start: end - name.length, end };
  const [before = ""] = /^(\.|\\?"|\\u0022)?/.exec(written) ?? [];
  return { file, start: start + before.length, end: end - (before === "." ? 0 : before.length) };
}
