/** A line that a program drew for a terminal, as the lines that it showed one after the other, without colours or moves. */
export function plainLines(line: string): string[] {
  const text = process.getBuiltinModule("node:util").stripVTControlCharacters(line);
  return text.includes("\r") ? text.split("\r").filter((part) => part !== "") : [text];
}
