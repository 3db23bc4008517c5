import { error } from "@terrace/diagnostics";
import { parseExpression } from "@terrace/parser";
import { isMapping, isSequence, mark, Numbers, SENSITIVE, Type, Value } from "@terrace/values";
import { evaluateExpression } from "../src/index.ts";

export const SECRET = "hunter2";

const VARIABLES = {
  text: Value.string("eighty"),
  secret: mark(Value.string(SECRET), SENSITIVE),
  secrets: mark(Value.object({ [SECRET]: Value.string(SECRET) }), SENSITIVE),
  maybe: Value.unknown(Type.bool),
  later: Value.unknown(Type.string),
  list: Value.unknown(Type.list(Type.string)),
  anything: Value.unknown(),
};

/** A scope of bare names, with files in memory. */
export function scopeOf(more = {}, files = {}) {
  const variables = new Map(Object.entries({ ...VARIABLES, ...more }));
  const host = {
    cwd: "/",
    readFile: (path) => (path in files ? new TextEncoder().encode(files[path]) : undefined),
    fileKind: (path) => (path in files ? "file" : undefined),
  };
  return {
    context: { host, impure: false },
    resolve: (node) =>
      variables.has(node.name) ? { value: variables.get(node.name), used: 0 } : error("Undeclared", node.name, node),
  };
}

export function expressionOf(text) {
  const { expression, diagnostics } = parseExpression(text, "e");
  if (diagnostics.length > 0) throw new Error(`${text}: ${diagnostics[0].summary}`);
  return expression;
}

export const evaluate = (text, scope = scopeOf()) => evaluateExpression(expressionOf(text), scope);

/** Plain data, with "?" for an unknown. */
export function plain(value) {
  if (isSequence(value)) return value.items.map(plain);
  if (isMapping(value)) return Object.fromEntries([...value.entries].map(([key, entry]) => [key, plain(entry)]));
  if (value.kind === "number") return Number(Numbers.format(value.value));
  return value.kind === "unknown" ? "?" : value.kind === "null" ? null : value.value;
}

/** The value as plain data, or the errors' summaries. */
export const outcome = ({ value, diagnostics }) =>
  diagnostics.length > 0 ? { errors: diagnostics.map(({ summary }) => summary) } : plain(value);
