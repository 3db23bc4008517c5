// Terraform maps one code point to one, with no regard to its neighbours: ß stays ß, and a final Σ becomes σ.
const NOT_ASCII = /[^\0-\x7f]/;
// Their capitals came after Unicode 15.0.
const WITHOUT_CAPITAL = /[\u019b\u0264\ua7d3\ua7d5]/;
const GEORGIAN = /[\u10d0-\u10ff]/;
const DIGRAPH_TITLES = ["\u01c5", "\u01c8", "\u01cb", "\u01f2"];

function upperOf(character: string): string {
  const upper = character.toUpperCase();
  if (upper.length === character.length) return WITHOUT_CAPITAL.test(character) ? character : upper;
  // Greek letters with an iota below have a capital of one code point as well.
  const point = character.charCodeAt(0);
  if (point >= 0x1f80 && point <= 0x1faf) return String.fromCharCode(point | 8);
  return point === 0x1fb3 || point === 0x1fc3 || point === 0x1ff3 ? String.fromCharCode(point + 9) : character;
}

const lowerOf = (character: string) => (character === "\u0130" ? "i" : character.toLowerCase());

function titleOf(character: string): string {
  if (GEORGIAN.test(character)) return character;
  return DIGRAPH_TITLES.find((digraph) => digraph.toLowerCase() === character.toLowerCase()) ?? upperOf(character);
}

export const toUpper = (text: string): string =>
  NOT_ASCII.test(text) ? text.replace(/./gsu, upperOf) : text.toUpperCase();
export const toLower = (text: string): string =>
  NOT_ASCII.test(text) ? text.replace(/./gsu, lowerOf) : text.toLowerCase();

/** A word starts after white space, or after ASCII that is no letter, digit or underscore. */
export function toTitle(text: string): string {
  return text.replace(/(?<=^|[^\w\x80-\u{10ffff}]|\p{White_Space})./gsu, titleOf);
}
