/** A JSON number as it was written, so that no digit is lost. */
export class JsonNumber {
  declare readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

/** Compact JSON text, to be placed in a larger document without parsing it. */
export class RawJson {
  declare readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

/** Parsed JSON. Objects are maps, which keep their order and have no special keys. */
export type Json = null | boolean | string | JsonNumber | Json[] | Map<string, Json>;

/** What `stringifyJson` takes. Fields that are undefined are left out. */
export type JsonInput =
  | Json
  | number
  | RawJson
  | readonly JsonInput[]
  | ReadonlyMap<string, JsonInput | undefined>
  | { readonly [field: string]: JsonInput | undefined };
