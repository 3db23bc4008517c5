import { Numbers, Value } from "@terrace/values";
import { problem } from "../error.ts";
import { fromBase64 } from "./bytes.ts";
import { formatTimestamp, timestampOf } from "./timestamp.ts";

const TAGS = /^!!(?:str|bool|int|float|null|timestamp|binary)$/;
const TRUE = /^(?:y|Y|yes|Yes|YES|true|True|TRUE|on|On|ON)$/;
const FALSE = /^(?:n|N|no|No|NO|false|False|FALSE|off|Off|OFF)$/;
const NULL = /^(?:~|null|Null|NULL|)$/;
const INFINITY = /^[-+]?\.(?:inf|Inf|INF)$/;
const NOT_A_NUMBER = /^\.(?:nan|NaN|NAN)$/;
const RADIX_INTEGER = /^0(?:x[0-9a-fA-F]+|o[0-7]+)$/;
const DECIMAL = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?$/;
const TIMESTAMP = /^(\d{4})-(\d\d?)-(\d\d?)(?:([Tt]| +)(\d\d?):(\d\d?):(\d\d?)(?:[.,]\d+)?(Z|[-+]\d\d:\d\d)?)?$/;

/** What a scalar means in Terraform's YAML, which is neither 1.1 nor 1.2: `yes` is true, but `010` is ten. */
export function yamlScalar(text: string, tag: string | undefined, quoted: boolean): Value {
  if (tag !== undefined && !TAGS.test(tag)) throw problem("this YAML tag is not supported", 0, tag);
  if (tag === "!!binary") fromBase64(text, 0);
  if (quoted || tag === "!!str" || tag === "!!binary") return Value.string(text);
  if (TRUE.test(text) || FALSE.test(text)) return Value.bool(TRUE.test(text));
  if (NULL.test(text)) return Value.null();
  if (NOT_A_NUMBER.test(text)) throw problem("YAML's .nan has no counterpart among numbers", 0);
  if (INFINITY.test(text)) return Value.number((text.startsWith("-") ? -1 : 1) / 0);
  if (RADIX_INTEGER.test(text)) return Value.number(BigInt(text));
  const number = DECIMAL.test(text) ? Numbers.parse(text) : undefined;
  if (number) return Value.number(number);
  if (tag === "!!null") return Value.null();
  const time = tag === undefined || tag === "!!timestamp" ? timestamp(text) : undefined;
  if (time === undefined && tag !== undefined) throw problem("a YAML scalar does not fit its tag", 0, tag);
  return Value.string(time ?? text);
}

function timestamp(text: string): string | undefined {
  const [, year, month, day, separator = "", hour = "0", minute = "0", second = "0", zone] = TIMESTAMP.exec(text) ?? [];
  const needsZone = separator.toUpperCase() === "T";
  if (year === undefined || needsZone !== (zone !== undefined)) return undefined;
  const time = timestampOf([year, month, day, hour, minute, second].map(Number), zone ?? "Z");
  return time && formatTimestamp(time);
}
