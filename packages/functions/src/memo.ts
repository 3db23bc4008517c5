const CAPACITY = 500;

/** Remembers the results for recent texts, such as the patterns and format strings that a loop uses again and again. */
export function memoized<T>(compute: (text: string) => T): (text: string) => T {
  const results = new Map<string, T>();
  return (text) => {
    let result = results.get(text);
    if (result === undefined) {
      result = compute(text);
      if (results.size >= CAPACITY) results.clear();
      results.set(text, result);
    }
    return result;
  };
}
