import type { Range } from "@terrace/diagnostics";

const BLOCK = /^([ \t]*).*?\bbackend\s+"?(?:s3|pg|http)\b.*$/gm;
const JSON_CREDENTIAL = /"(\w*(password|token|_key|_pem|address)|conn_str)"\s*:/;

/** Whether source lines may show a backend's credentials. It goes by the text, because the file may not parse. */
export function showsBackendSettings({ file: { name, text }, start, end }: Range): boolean {
  if (!text.includes("backend")) return false;
  if (name.endsWith(".json")) return text.includes('"backend"') && JSON_CREDENTIAL.test(text.slice(start, end));
  return [...text.matchAll(BLOCK)].some(({ 0: line, 1: indent, index }) => {
    const close = line.trimEnd().endsWith("}") ? index + line.length : text.indexOf(`\n${indent}}`, index);
    return end >= index && (close < 0 || start <= close);
  });
}
