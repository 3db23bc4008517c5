import type { Diagnostic, Range } from "@terrace/diagnostics";
import { quietRange } from "@terrace/diagnostics/internal";
import { rangeInBody } from "@terrace/evaluator";
import type { Body } from "@terrace/parser";
import type { ProviderDiagnostic } from "@terrace/providers";
import type { BlockSchema } from "@terrace/schema";
import { deepMarks, formatPath, isMapping, isSequence, Numbers, type Value } from "@terrace/values";

/** What a provider was asked about. */
export interface Subject {
  readonly address: string;
  readonly block?: { readonly body: Body; readonly range: Range } | undefined;
  readonly schema?: BlockSchema | undefined;
}

function secretsIn(values: readonly Value[]): string[] {
  const secrets: string[] = [];
  const pending = values.map((value) => ({ value, inherited: false }));
  for (const { value, inherited } of pending) {
    const secret = inherited || value.marks !== 0;
    if (!secret && deepMarks(value) === 0) continue;
    if (value.kind === "string") secrets.push(value.value, JSON.stringify(value.value).slice(1, -1));
    else if (value.kind === "number") secrets.push(Numbers.format(value.value));
    const children = isSequence(value) ? value.items : isMapping(value) ? value.entries.values() : [];
    for (const child of children) pending.push({ value: child, inherited: secret });
  }
  return secrets.filter((secret) => secret !== "").sort((a, b) => b.length - a.length);
}

const SHORT_SECRET = 4;

/** Providers never see marks, so their messages can quote a sensitive value. */
function withoutSecrets(text: string, values: readonly Value[]): string {
  const escaped = (secret: string): string => secret.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  let result = text;
  for (const secret of secretsIn(values)) {
    // A very short one is hidden only as a whole word, or it would eat into every other.
    const pattern = secret.length < SHORT_SECRET ? new RegExp(`(?<!\\w)${escaped(secret)}(?!\\w)`, "g") : secret;
    result = result.replaceAll(pattern, "(sensitive value)");
  }
  return result;
}

/** Gives a provider's diagnostics their place in the source. `sent` are the marked values that it was given. */
export function locate(diagnostics: readonly ProviderDiagnostic[], subject: Subject, ...sent: Value[]): Diagnostic[] {
  const { address, block, schema } = subject;
  return diagnostics.map(({ severity, summary, detail, path }) => {
    const exact = path?.length && block && schema ? rangeInBody(block.body, schema, path) : undefined;
    const place = exact || block?.range;
    const attribute = path?.length && !exact ? `\n\nAttribute: ${formatPath(path).replace(/^\./, "")}` : "";
    return {
      severity,
      summary: withoutSecrets(summary, sent),
      detail: withoutSecrets(`${detail}${attribute}`.trim(), sent),
      range: place && quietRange(place),
      address,
    };
  });
}
