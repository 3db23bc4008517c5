import { Type, Value } from "@terrace/values";
import { defineOnValues } from "../definition.ts";
import { formatTimestamp, parseDuration, parseTimestamp, timestampFromDate } from "../formats/timestamp.ts";
import { define, Plain } from "../plain.ts";

const { string } = Plain;

export const timestamp = define({
  summary: "Gives the time of the apply, in UTC.",
  params: [],
  returns: string,
  impure: true,
  run: ({ host }) => formatTimestamp(timestampFromDate(host?.now() ?? new Date())),
});

export const plantimestamp = defineOnValues({
  summary: "Gives the time of the plan, in UTC.",
  params: [],
  returns: Type.string,
  run: (_, { planTime }) =>
    planTime ? Value.string(formatTimestamp(timestampFromDate(planTime))) : Value.unknown(Type.string),
});

export const formatdate = define({
  summary: "Writes a timestamp in another layout.",
  params: [
    { name: "format", type: string },
    { name: "time", type: string },
  ],
  returns: string,
  run: (layout, time) => formatTimestamp(parseTimestamp(time, 1), layout),
});

export const timeadd = define({
  summary: "Adds a duration to a timestamp.",
  params: [
    { name: "timestamp", type: string },
    { name: "duration", type: string },
  ],
  returns: string,
  neverNull: false,
  run(text, duration) {
    const { nanoseconds, offsetMinutes } = parseTimestamp(text, 0);
    return formatTimestamp({ nanoseconds: nanoseconds + parseDuration(duration, 1), offsetMinutes });
  },
});

export const timecmp = define({
  summary: "Gives -1, 0 or 1 as the first timestamp is before, at or after the second.",
  params: [
    { name: "timestamp_a", type: string },
    { name: "timestamp_b", type: string },
  ],
  returns: Plain.integer,
  run: (a, b) => Math.sign(Number(parseTimestamp(a, 0).nanoseconds - parseTimestamp(b, 1).nanoseconds)),
});
