import { type Diagnostic, type Range, type SourceFile, span, textOf } from "@terrace/diagnostics";
import { parse, parseFile } from "@terrace/parser";

const STORAGE = /\b(?:backend|cloud|encryption)\b/;
/** In a broken file: a labelled backend anywhere, or any mention of one in a `terraform` block. */
const LABELLED = /\b(?:backend|key_provider)[ \t]+(?:"|[\w-]+[ \t]*\{)/;
const TOP_LEVEL_BLOCK =
  /^(?=(?:(?:resource|data|ephemeral|variable|output|module|provider|check)[ \t]+"|(?:terraform|locals|moved|removed|import)[ \t]*\{))/m;

/** Where a file has a backend's settings, of whatever kind, or those of a `cloud` or `encryption` block. In doubt it gives too much. */
export function backendBlocksIn(file: SourceFile): Range[] {
  if (!STORAGE.test(file.text)) return [];
  if (file.name.endsWith(".json")) return jsonBlocksIn(file);
  const { body, diagnostics } = parse(file.text, file.name);
  if (diagnostics.length > 0 || body.kind !== "native") return brokenBlocksIn(file);
  // A block that lost its `terraform` around it, or gained an equals sign, still holds the settings.
  const inner = body.blocks.filter(({ type }) => type === "terraform").map((block) => block.body);
  return [body, ...inner]
    .flatMap((each) => (each.kind === "native" ? [...each.blocks, ...(each === body ? [] : each.attributes)] : []))
    .filter((item) => /^(?:backend|cloud|encryption)$/.test("type" in item ? item.type : item.name))
    .map((item) => span(item));
}

/** Braces cannot be trusted here, so a block runs on to the next one that is plainly at the top. */
function brokenBlocksIn(file: SourceFile): Range[] {
  let offset = 0;
  return file.text.split(TOP_LEVEL_BLOCK).flatMap((part) => {
    const start = offset;
    offset += part.length;
    const at = part.search(/^\s*terraform\b/m.test(part) ? STORAGE : LABELLED);
    // The brace that closes the outer block stays, so that the blocks after it keep their names in a snippet.
    const end = start + part.trimEnd().replace(/\n\}$/, "").length;
    return at < 0 ? [] : [{ file, start: start + at, end }];
  });
}

function jsonBlocksIn(file: SourceFile): Range[] {
  const { text } = file;
  const keys = text.includes('"terraform"') ? [...text.matchAll(/"(?:backend|cloud|encryption)"/g)] : [];
  if (parseFile(file).diagnostics.length > 0)
    return keys.slice(0, 1).map(({ index }) => ({ file, start: index, end: text.length }));
  return keys.flatMap(({ index: start }) => {
    const rest = text.slice(start);
    let depth = 0;
    for (const { 0: token, index } of /^"\w+"\s*:\s*[{[]/.test(rest)
      ? rest.matchAll(/"(?:[^"\\]|\\.)*"|[{}[\]]/g)
      : []) {
      if (token === "{" || token === "[") depth++;
      else if (token.length === 1 && --depth === 0) return [{ file, start, end: start + index + 1 }];
    }
    return [];
  });
}

const REFERENCE = /\b(?:var|local)\.([\w-]+)/g;
const QUOTED = /"([^"]*)"/g;

/** Whether a range is only the name of a setting or a block's header, neither of which is secret. */
function isName(range: Range): boolean {
  const { text } = range.file;
  const before = text.slice(text.lastIndexOf("\n", range.start - 1) + 1, range.start);
  if (!/(?:^|\{)\s*$/.test(before)) return false;
  const isFollowed = /^[ \t]*(?:=(?!=|\s*$)|\{)/.test(text.slice(range.end, range.end + 200).split("\n")[0] as string);
  return (
    isFollowed &&
    /^(?:[\w-]+|(?:backend|key_provider|method|remote_state_data_source)(?:\s+"?[\w.-]+"?)+)$/.test(textOf(range))
  );
}

/**
 * A message quotes what it points to, such as a password that lacks its quotes and is taken for a name, or a value that it
 * worked out. So a detail stays only if it has no word of its range, and quotes nothing but the names of variables.
 */
export function withoutQuotedSettings(diagnostic: Diagnostic, range: Range): Diagnostic {
  if (isName(range) || /^(?:key_provider|method)(?:\.[\w-]+){2}$/.test(textOf(range))) return diagnostic;
  const source = textOf(range);
  const names = new Set(Array.from(source.matchAll(REFERENCE), (match) => match.slice(0, 2)).flat());
  const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{N}_]+/gu) ?? [];
  const secretWords = new Set(wordsOf(source.replace(REFERENCE, "")));
  const detail = diagnostic.detail.replace(/ Did you mean .*/, "");
  const mayQuote =
    wordsOf(detail).some((word) => secretWords.has(word)) ||
    Array.from(detail.matchAll(QUOTED), ([, text = ""]) => text).some(
      (text) => wordsOf(text).length > 0 && !names.has(text),
    );
  return {
    ...diagnostic,
    summary: diagnostic.summary.replace(QUOTED, '"…"'),
    detail: mayQuote ? "The cause is not given, as it may quote one of the settings for the state." : diagnostic.detail,
  };
}
