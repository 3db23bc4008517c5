/**
 * Remembers a result by its key, so that work asked for many times is done once. A promise that rejects is remembered
 * too, but work that throws is tried again.
 */
export function onceEach<Result>(): (key: string, work: () => Result) => Result {
  const results = new Map<string, Result>();
  return (key, work) => {
    if (!results.has(key)) results.set(key, work());
    return results.get(key) as Result;
  };
}
