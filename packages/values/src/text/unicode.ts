// Nothing below the first combining mark changes under NFC.
const MAY_COMPOSE = /[\u0300-\uffff]/;
const LONE_SURROGATES = /\p{Surrogate}/gu;

/** Text as values and keys hold it: in NFC, with U+FFFD for half a surrogate pair. */
export function normalize(text: string): string {
  return MAY_COMPOSE.test(text) ? text.replace(LONE_SURROGATES, "\ufffd").normalize("NFC") : text;
}

/** Orders by code point. JavaScript's `<` orders by UTF-16 unit, which puts emoji before U+E000 to U+FFFF. */
export function compareStrings(a: string, b: string): number {
  const shared = Math.min(a.length, b.length);
  for (let i = 0; i < shared; i++) {
    const x = a.charCodeAt(i);
    const y = b.charCodeAt(i);
    if (x !== y) return x >= 0xd800 && y >= 0xd800 ? surrogatesLast(x) - surrogatesLast(y) : x - y;
  }
  return a.length - b.length;
}

function surrogatesLast(unit: number): number {
  return unit < 0xe000 ? unit + 0x2000 : unit - 0x800;
}

/** A new map with normalised keys in code point order. Of equal keys, the last wins. */
export function sortedMap<T>(source: Iterable<readonly [string, T]> | Readonly<Record<string, T>>): Map<string, T> {
  const map = new Map<string, T>();
  let previous = "";
  let sorted = true;
  for (const entry of Symbol.iterator in source ? source : Object.entries(source)) {
    const key = normalize(entry[0]);
    sorted &&= compareStrings(previous, key) <= 0;
    previous = key;
    map.set(key, entry[1]);
  }
  if (sorted) return map;
  const ordered = new Map<string, T>();
  for (const key of [...map.keys()].sort(compareStrings)) ordered.set(key, map.get(key) as T);
  return ordered;
}
