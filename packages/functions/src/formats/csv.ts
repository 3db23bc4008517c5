import { problem } from "../error.ts";

/** Reads RFC 4180 records, all of one length. Empty lines are skipped. */
export function parseCsv(source: string): string[][] {
  const text = source.replace(/\r(?=\n|$)/g, "");
  const unquoted = /[^,\n"]*/y;
  const records: string[][] = [];
  let at = 0;
  const invalid = (reason: string) =>
    problem(`invalid CSV on line ${text.slice(0, at).split("\n").length}: ${reason}`, 0);

  function field(): string {
    const start = at;
    if (text[at] !== '"') {
      unquoted.lastIndex = at;
      unquoted.test(text);
      at = unquoted.lastIndex;
      return text.slice(start, at);
    }
    while (text[at] === '"') {
      const closing = text.indexOf('"', at + 1);
      if (closing < 0) throw invalid("a quote is not closed");
      at = closing + 1;
    }
    return text.slice(start + 1, at - 1).replaceAll('""', '"');
  }

  for (; at < text.length; at++) {
    if (text[at] === "\n") continue;
    const record = [field()];
    while (text[at] === ",") {
      at++;
      record.push(field());
    }
    if (at < text.length && text[at] !== "\n") throw invalid("quotes must enclose a whole field");
    if (record.length !== (records[0] ?? record).length)
      throw invalid("the number of fields differs from the first line's");
    records.push(record);
  }
  return records;
}
