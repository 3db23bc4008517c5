const ITEMS_AT_ONCE = 500;

/**
 * The compact JSON that `stringify` gives for some data, in parts, which together may be longer than a string can be.
 * It divides plain objects and arrays. The items of a long array are taken to be small.
 */
export function* jsonTexts<T>(data: T, stringify: (part: T) => string): Generator<string> {
  if (Array.isArray(data)) {
    yield "[";
    const step = data.length > ITEMS_AT_ONCE ? ITEMS_AT_ONCE : 1;
    for (let start = 0; start < data.length; start += step) {
      if (start > 0) yield ",";
      if (step === 1) yield* jsonTexts(data[start] ?? null, stringify);
      else yield stringify(data.slice(start, start + step) as T).slice(1, -1);
    }
    yield "]";
  } else if (data && Object.getPrototypeOf(data) === Object.prototype) {
    const fields = Object.entries(data).filter(([, field]) => field !== undefined);
    yield "{";
    for (const [index, [name, field]] of fields.entries()) {
      yield `${index > 0 ? "," : ""}${stringify(name as T)}:`;
      yield* jsonTexts(field as T, stringify);
    }
    yield "}";
  } else yield stringify(data);
}
