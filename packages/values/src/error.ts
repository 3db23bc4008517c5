import { limits } from "@terrace/diagnostics";

/** Steps into a value: an attribute or map key, or a list or tuple index. A path never enters a set. */
export type Path = readonly (string | number)[];

/** A value is unfit for its use. `path` leads to the part at fault; the message never holds a value's content. */
export class ValueError extends Error {
  override readonly name = "ValueError";
  readonly path: Path;

  constructor(message: string, path: Path = []) {
    super(message);
    this.path = path;
  }
}

/** The same error as seen from the collection that holds the faulty part at `step`. */
export function within(error: unknown, step: string | number | undefined): unknown {
  if (!(error instanceof ValueError)) return error;
  return new ValueError(error.message, step === undefined ? [] : [step, ...error.path]);
}

const LIMIT_NAMES = {
  nesting: "levels of nesting",
  stringLength: "characters in a string",
  allText: "characters in all long strings together",
  collectionSize: "values in a collection",
  numberDigits: "digits in a number",
};

/** The error for going past one of Terrace's limits. */
export function limitError(limit: keyof typeof LIMIT_NAMES): ValueError {
  const amount = String(limits[limit]).replace(/\B(?=(\d{3})+$)/g, ",");
  return new ValueError(`this goes past the limit of ${amount} ${LIMIT_NAMES[limit]}`);
}
