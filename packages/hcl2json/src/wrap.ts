/**
 * Makes text fit to parse as an expression. What begins as a number, a boolean, a list, an object, a heredoc or a string stays
 * one, and anything else is put in quotes. A string with a line break becomes a heredoc. `wrapOffset` is how far that moved the text.
 */
export function wrapTerraformExpression(input: string): { wrap: string; wrapOffset: number } {
  const unmoved = (wrap: string) => ({ wrap, wrapOffset: 0 });
  if (!Number.isNaN(Number(input)) || /^(true$|false$|[[{])/.test(input)) return unmoved(input);
  if (input.startsWith("<<")) return unmoved(input.endsWith("\n") ? input : `${input}\n`);
  if (!input.startsWith('"')) return { wrap: `"${input}"`, wrapOffset: 1 };
  const inside = input.slice(1, -1);
  if (input.includes("\n")) return { wrap: `<<EOE\n${inside}\nEOE\n`, wrapOffset: 5 };
  // Inside an interpolation, a quote may be meant as one.
  const isPlain = input.length > 1 && input.endsWith('"') && !/(?<!\$)\$\{/.test(input);
  return unmoved(isPlain ? `"${inside.replaceAll('"', '\\"')}"` : input);
}
