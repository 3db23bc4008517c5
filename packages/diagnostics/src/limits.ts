/** The most that Terrace accepts. Past a limit it stops with an error that names the limit. */
export const limits = Object.freeze({
  /** Levels of brackets, blocks, templates and nested values. */
  nesting: 500,
  /** Levels of module calls. */
  moduleDepth: 64,
  /** Instances of one resource or module call. */
  instances: 1_000_000,
  /** Instances of all resources together. */
  allInstances: 5_000_000,
  /** Instances of all module calls together. */
  allModuleInstances: 1_000_000,
  /** UTF-16 units in all the strings of over 1,000 that one loop makes, or that one plan holds. */
  allText: 500_000_000,
  /** UTF-16 units in one string. */
  stringLength: 100_000_000,
  /** Values in one collection, those of the collections inside it included. */
  collectionSize: 20_000_000,
  /** Decimal digits before or after the point in one number. */
  numberDigits: 10_000,
});

/** The most characters that Node holds in one string, which limits any file that is read as text. */
export const LONGEST_STRING = 2 ** 29 - 24;
