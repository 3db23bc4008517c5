import type { FunctionDefinition } from "./definition.ts";
import * as conversion from "./library/conversion.ts";
import * as crypto from "./library/crypto.ts";
import * as dataFormats from "./library/data-formats.ts";
import * as encoding from "./library/encoding.ts";
import * as files from "./library/files.ts";
import * as format from "./library/format.ts";
import * as lists from "./library/lists.ts";
import * as maps from "./library/maps.ts";
import * as network from "./library/network.ts";
import * as numeric from "./library/numeric.ts";
import * as queries from "./library/queries.ts";
import * as regex from "./library/regex.ts";
import * as sensitivity from "./library/sensitivity.ts";
import * as sets from "./library/sets.ts";
import { attempt, can, convert } from "./library/special-forms.ts";
import * as strings from "./library/strings.ts";
import * as templates from "./library/templates.ts";
import * as time from "./library/time.ts";

let table: ReadonlyMap<string, FunctionDefinition> | undefined;

function library(): ReadonlyMap<string, FunctionDefinition> {
  // Each export of a family is a function of that name.
  table ??= new Map(
    [
      conversion,
      crypto,
      dataFormats,
      encoding,
      files,
      format,
      lists,
      maps,
      network,
      numeric,
      queries,
      regex,
      sensitivity,
      sets,
      strings,
      templates,
      time,
      { try: attempt, can, convert },
    ].flatMap((family) => Object.entries<FunctionDefinition>(family)),
  );
  return table;
}

/** A built-in function by its name, with or without `core::`; undefined if there is none. */
export function findFunction(name: string): FunctionDefinition | undefined {
  return library().get(name.startsWith("core::") ? name.slice("core::".length) : name);
}

/** The names of the built-in functions, sorted. */
export function functionNames(): string[] {
  return [...library().keys()].sort();
}
