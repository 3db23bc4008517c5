import {
  type Bound,
  type CollectionType,
  type ExactNumber,
  type Marks,
  mark,
  parseJson,
  type Refinement,
  stringifyJson,
  type Type,
  typeFromJson,
  typeToJson,
  Value,
} from "@terrace/values";

/** A short unmarked string or bool as itself, or the position of a row. */
export type ValueRef = string | boolean | number;

/** The parts of a number. Its decimal text would lose the precision, which later arithmetic depends on. */
type SavedNumber = readonly [small: string, mantissa: string, exponent: number, precision: number];
type SavedBound = readonly [value: SavedNumber, inclusive: boolean];
type SavedRefinement = Omit<Refinement, "min" | "max"> & { min?: SavedBound | undefined; max?: SavedBound | undefined };

/** `type` and `keys` are positions in the table's texts. A row refers only to rows before it. */
type Row =
  | readonly ["string", Marks, string]
  | readonly ["number", Marks, SavedNumber]
  | readonly ["bool", Marks, boolean]
  | readonly ["null", Marks, type: number]
  | readonly ["unknown", Marks, type: number, SavedRefinement | null]
  | readonly ["tuple", Marks, ValueRef[]]
  | readonly ["list" | "set", Marks, ValueRef[], type: number]
  | readonly ["object", Marks, ValueRef[], keys: number]
  | readonly ["map", Marks, ValueRef[], keys: number, type: number];

export interface ValueTable {
  readonly texts: readonly string[];
  readonly rows: readonly Row[];
}

const LONGEST_INLINE = 64;

/** Collects values with their types, marks and refinements. One that many changes share is stored once. */
export class ValueWriter {
  readonly #rows: Row[] = [];
  readonly #positions = new Map<Value, number>();
  readonly #texts = new Map<string, number>();
  readonly #types = new Map<Type, number>();

  table(): ValueTable {
    return { texts: [...this.#texts.keys()], rows: this.#rows };
  }

  add(value: Value): ValueRef {
    if (
      value.marks === 0 &&
      (value.kind === "bool" || (value.kind === "string" && value.value.length <= LONGEST_INLINE))
    ) {
      return value.value;
    }
    let position = this.#positions.get(value);
    if (position === undefined) {
      position = this.#rows.push(this.#rowOf(value)) - 1;
      this.#positions.set(value, position);
    }
    return position;
  }

  #rowOf(value: Value): Row {
    const { marks } = value;
    switch (value.kind) {
      case "string":
        return ["string", marks, value.value];
      case "bool":
        return ["bool", marks, value.value];
      case "number":
        return ["number", marks, saveNumber(value.value)];
      case "null":
        return ["null", marks, this.#type(value.type)];
      case "unknown": {
        const { refinement } = value;
        const saved = refinement && { ...refinement, min: saveBound(refinement.min), max: saveBound(refinement.max) };
        return ["unknown", marks, this.#type(value.type), saved ?? null];
      }
      case "object":
      case "map": {
        const children = [...value.entries.values()].map((child) => this.add(child));
        const keys = this.#text(JSON.stringify([...value.entries.keys()]));
        return value.kind === "map"
          ? ["map", marks, children, keys, this.#element(value)]
          : ["object", marks, children, keys];
      }
      default: {
        const children = value.items.map((child) => this.add(child));
        return value.kind === "tuple"
          ? ["tuple", marks, children]
          : [value.kind, marks, children, this.#element(value)];
      }
    }
  }

  #element(collection: Value): number {
    return this.#type((collection.type as CollectionType).element);
  }

  #type(type: Type): number {
    const position = this.#types.get(type) ?? this.#text(stringifyJson(typeToJson(type)));
    this.#types.set(type, position);
    return position;
  }

  #text(text: string): number {
    if (!this.#texts.has(text)) this.#texts.set(text, this.#texts.size);
    return this.#texts.get(text) as number;
  }
}

const saveBound = (bound: Bound | undefined): SavedBound | undefined =>
  bound && [saveNumber(bound.value), bound.inclusive];

const readBound = (bound: SavedBound | undefined): Bound | undefined =>
  bound && { value: readNumber(bound[0]), inclusive: bound[1] };

const saveNumber = ({ small, mantissa, exponent, precision }: ExactNumber): SavedNumber => [
  Object.is(small, -0) ? "-0" : String(small),
  String(mantissa),
  exponent,
  precision,
];

const readNumber = ([small, mantissa, exponent, precision]: SavedNumber): ExactNumber => ({
  small: Number(small),
  mantissa: BigInt(mantissa),
  exponent,
  precision,
});

/** Rebuilds a table's values, and gives the way to look them up. */
export function readValues({ texts, rows }: ValueTable): (ref: ValueRef) => Value {
  const values: Value[] = [];
  const types: Type[] = [];
  const keyLists: string[][] = [];
  const lookUp = (ref: ValueRef): Value =>
    typeof ref === "number" ? (values[ref] as Value) : typeof ref === "string" ? Value.string(ref) : Value.bool(ref);
  const typeAt = (position: number): Type => {
    types[position] ??= typeFromJson(parseJson(texts[position] as string));
    return types[position];
  };
  const entries = (children: ValueRef[], position: number): Map<string, Value> => {
    keyLists[position] ??= JSON.parse(texts[position] as string) as string[];
    return new Map(keyLists[position].map((key, index) => [key, lookUp(children[index] as ValueRef)]));
  };
  const read = (row: Row): Value => {
    switch (row[0]) {
      case "string":
      case "bool":
        return lookUp(row[2]);
      case "number":
        return Value.number(readNumber(row[2]));
      case "null":
        return Value.null(typeAt(row[2]));
      case "unknown":
        return Value.unknown(
          typeAt(row[2]),
          row[3] ? { ...row[3], min: readBound(row[3].min), max: readBound(row[3].max) } : undefined,
        );
      case "tuple":
        return Value.tuple(row[2].map(lookUp));
      case "object":
        return Value.sortedObject(entries(row[2], row[3]));
      case "map":
        return Value.map(typeAt(row[4]), entries(row[2], row[3]));
      default:
        return Value[row[0]](typeAt(row[3]), row[2].map(lookUp));
    }
  };
  for (const row of rows) values.push(mark(read(row), row[1]));
  return lookUp;
}
