import { problem } from "../error.ts";

/** An instant, with the zone in which it was written. */
export interface Timestamp {
  /** Since 1970, in UTC. */
  readonly nanoseconds: bigint;
  readonly offsetMinutes: number;
}

const SECOND = 1_000_000_000n;
const RFC_3339 = /^(\d{4})-(\d\d)-(\d\d)T(\d\d):(\d\d):(\d\d)(?:\.(\d+))?(Z|[-+]\d\d:\d\d)$/;

/** From year, month, day, hour, minute and second; undefined if there is no such time. */
export function timestampOf(fields: readonly number[], zone: string, fraction = ""): Timestamp | undefined {
  const [year = 0, month = 0, day = 0, hour = 0, minute = 0, second = 0] = fields;
  const [zoneHours, zoneMinutes] = [Number(zone.slice(1, 3)), Number(zone.slice(4))];
  const date = new Date(0);
  date.setUTCFullYear(year, month - 1, day);
  if (date.getUTCMonth() !== month - 1 || hour > 23 || minute > 59 || second > 59 || zoneHours > 23 || zoneMinutes > 59)
    return undefined;
  const offsetMinutes = (zone.startsWith("-") ? -1 : 1) * (zoneHours * 60 + zoneMinutes);
  const seconds = date.setUTCHours(hour, minute - offsetMinutes, second) / 1000;
  return { nanoseconds: BigInt(seconds) * SECOND + BigInt(fraction.slice(0, 9).padEnd(9, "0")), offsetMinutes };
}

export function parseTimestamp(text: string, argument: number): Timestamp {
  const match = RFC_3339.exec(text);
  const time = match && timestampOf(match.slice(1, 7).map(Number), match[8] as string, match[7]);
  if (!time) throw problem("this is not an RFC 3339 timestamp, such as 2030-01-31T12:00:00Z", argument, text);
  return time;
}

export function timestampFromDate(date: Date): Timestamp {
  return { nanoseconds: BigInt(date.getTime()) * 1_000_000n, offsetMinutes: 0 };
}

const UNITS: Readonly<Record<string, number>> = {
  ns: 1,
  us: 1e3,
  "\u00b5s": 1e3,
  "\u03bcs": 1e3,
  ms: 1e6,
  s: 1e9,
  m: 6e10,
  h: 3.6e12,
};

/** Reads a duration such as `-1h30m`, in nanoseconds. */
export function parseDuration(text: string, argument: number): bigint {
  const invalid = () => problem("this is not a duration of under 292 years, such as 1h30m", argument, text);
  const terms = text.replace(/^[-+]/, "");
  if (terms === "0") return 0n;
  if (terms === "") throw invalid();
  let total = 0n;
  for (const [term, whole = "", fraction = "", name = ""] of terms.matchAll(/(\d*)(?:\.(\d*))?([^\d.]*)/g)) {
    if (term === "") continue;
    const unit = Object.hasOwn(UNITS, name) ? UNITS[name] : undefined;
    if (unit === undefined || whole + fraction === "") throw invalid();
    const places = fraction.slice(0, 19);
    total += BigInt(whole) * BigInt(unit) + BigInt(Math.trunc(Number(places) * (unit / 10 ** places.length)));
  }
  const duration = text.startsWith("-") ? -total : total;
  if (duration !== BigInt.asIntN(64, duration)) throw invalid();
  return duration;
}

const MONTHS = "January February March April May June July August September October November December";
const WEEKDAYS = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday";

const digits = (n: number, width: number) => (n < 0 ? "-" : "") + String(Math.abs(n)).padStart(width, "0");

function zone(offsetMinutes: number, separator: string): string {
  const minutes = Math.abs(offsetMinutes);
  return `${offsetMinutes < 0 ? "-" : "+"}${digits(Math.floor(minutes / 60), 2)}${separator}${digits(minutes % 60, 2)}`;
}

/** What a letter stands for when it is written once, twice, and so on. */
function spellings(letter: string, local: Date, offset: number): (string | undefined)[] {
  const numeric = (n: number) => [String(n), digits(n, 2)];
  const named = (names: string, index: number) => [names.split(" ")[index]?.slice(0, 3), names.split(" ")[index]];
  const hour = local.getUTCHours();
  switch (letter) {
    case "Y":
      return [undefined, digits(local.getUTCFullYear() % 100, 2), undefined, digits(local.getUTCFullYear(), 4)];
    case "M":
      return [...numeric(local.getUTCMonth() + 1), ...named(MONTHS, local.getUTCMonth())];
    case "D":
      return numeric(local.getUTCDate());
    case "E":
      return [undefined, undefined, ...named(WEEKDAYS, local.getUTCDay())];
    case "h":
      return numeric(hour);
    case "H":
      return numeric(hour % 12 || 12);
    case "A":
      return [undefined, hour < 12 ? "AM" : "PM"];
    case "a":
      return [undefined, hour < 12 ? "am" : "pm"];
    case "m":
      return numeric(local.getUTCMinutes());
    case "s":
      return numeric(local.getUTCSeconds());
    case "Z":
      return [
        offset === 0 ? "Z" : zone(offset, ":"),
        undefined,
        offset === 0 ? "UTC" : zone(offset, ""),
        zone(offset, ""),
        zone(offset, ":"),
      ];
    default:
      return [];
  }
}

/** Writes a timestamp in the layout that `formatdate` takes; RFC 3339 by default. */
export function formatTimestamp({ nanoseconds, offsetMinutes }: Timestamp, layout = "YYYY-MM-DD'T'hh:mm:ssZ"): string {
  const seconds = nanoseconds / SECOND - (nanoseconds % SECOND < 0n ? 1n : 0n);
  const local = new Date((Number(seconds) + offsetMinutes * 60) * 1000);
  return layout.replace(
    /''|'((?:[^']|'')*)('?)|([A-Za-z])\3*/g,
    (piece, literal?: string, closing?: string, letter?: string) => {
      if (piece === "''") return "'";
      if (literal !== undefined && closing === "") throw problem("the format has a quote that is not closed", 0);
      const text = literal?.replaceAll("''", "'") ?? spellings(letter ?? "", local, offsetMinutes)[piece.length - 1];
      if (text === undefined)
        throw problem("the format has letters that mean nothing; put literal text in single quotes", 0, piece);
      return text;
    },
  );
}
