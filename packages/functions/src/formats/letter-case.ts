// Terraform maps one code point to one, with no regard to its neighbours: ß stays ß, and a final Σ becomes σ.
const NOT_ASCII = /[^\0-\x7f]/;
// These gained their other case after Unicode 15.0.
const CASELESS =
  /[\u019b\u0264\u1c89\u1c8a\ua7cb-\ua7cf\ua7d2-\ua7d5\ua7da-\ua7dc\u{10d50}-\u{10d85}\u{16ea0}-\u{16ed3}]/u;
const GEORGIAN = /[\u10d0-\u10ff]/;
const DIGRAPH_TITLES = ["\u01c5", "\u01c8", "\u01cb", "\u01f2"];

function upperOf(character: string): string {
  const upper = character.toUpperCase();
  if (upper.length === character.length) return CASELESS.test(character) ? character : upper;
  // Greek letters with an iota below have a capital of one code point as well.
  const point = character.charCodeAt(0);
  if (point >= 0x1f80 && point <= 0x1faf) return String.fromCharCode(point | 8);
  return point === 0x1fb3 || point === 0x1fc3 || point === 0x1ff3 ? String.fromCharCode(point + 9) : character;
}

function lowerOf(character: string): string {
  if (character === "\u0130") return "i";
  return CASELESS.test(character) ? character : character.toLowerCase();
}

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
