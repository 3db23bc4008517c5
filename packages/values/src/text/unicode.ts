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

/** Up to this many keys are sorted by insertion, which is much faster than calling `sort`. */
const FEW_KEYS = 12;

/** A new map with normalised keys in code point order. Of equal keys, the last wins. */
export function sortedMap<T>(source: Iterable<readonly [string, T]> | Readonly<Record<string, T>>): Map<string, T> {
  const entries = Symbol.iterator in source ? [...source] : Object.entries(source);
  let sorted = true;
  let previous = "";
  for (let at = 0; at < entries.length; at++) {
    const entry = entries[at] as readonly [string, T];
    const key = normalize(entry[0]);
    if (key !== entry[0]) entries[at] = [key, entry[1]];
    sorted &&= compareStrings(previous, key) <= 0;
    previous = key;
  }
  if (!sorted) sortByKey(entries);
  const map = new Map<string, T>();
  for (const entry of entries) map.set(entry[0], entry[1]);
  return map;
}

/** Equal keys keep their order. */
function sortByKey<Entry extends readonly [string, unknown]>(entries: Entry[]): void {
  if (entries.length > FEW_KEYS) {
    entries.sort((a, b) => compareStrings(a[0], b[0]));
    return;
  }
  for (let next = 1; next < entries.length; next++) {
    const entry = entries[next] as Entry;
    let at = next;
    for (; at > 0 && compareStrings((entries[at - 1] as Entry)[0], entry[0]) > 0; at--)
      entries[at] = entries[at - 1] as Entry;
    entries[at] = entry;
  }
}
