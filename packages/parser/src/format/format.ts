import type { Diagnostic } from "@terrace/diagnostics";
import { parse } from "../parse.ts";
import { applySplices } from "../splice.ts";
import { undecodedBytes } from "../stray-characters.ts";
import { layOut } from "./layout.ts";
import { modernisations } from "./modernise.ts";

/**
 * Formats native syntax as `terraform fmt` does. JSON comes back unchanged, and so does text with diagnostics. U+FFFD is an
 * error even in a comment, since writing the text back would destroy the bytes that it stands for.
 */
export function format(text: string, filename = "main.tf"): { text: string; diagnostics: readonly Diagnostic[] } {
  let parsed = parse(text, filename);
  const { diagnostics } = parsed;
  if (diagnostics.length > 0 || parsed.body.kind !== "native") return { text, diagnostics };
  const undecoded = undecodedBytes(parsed.file, []);
  if (undecoded) return { text, diagnostics: [undecoded] };
  // Unwrapping one interpolation can bare another.
  for (let splices = modernisations(parsed.body); splices.length > 0; splices = modernisations(parsed.body)) {
    const next = parse(applySplices(parsed.file.text, splices), filename);
    if (next.diagnostics.length > 0) break;
    parsed = next;
  }
  return { text: layOut(parsed.file), diagnostics };
}
