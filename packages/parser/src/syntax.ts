import type { Range } from "@terrace/diagnostics";

/** `true`, `false`, `null`, a bare object key, or text with nothing to interpolate. */
export interface LiteralExpression extends Range {
  readonly kind: "literal";
  readonly value: string | boolean | null;
}

/** A number, kept as text so that no digit is lost. */
export interface NumberExpression extends Range {
  readonly kind: "number";
  readonly text: string;
}

/** `.name`, `[key]`, `.0` (a `dotted` index), `[*]` or `.*`. */
export type Step = Range &
  (
    | { readonly kind: "attribute"; readonly name: string }
    | { readonly kind: "index"; readonly key: Expression; readonly dotted?: boolean | undefined }
    | { readonly kind: "splat"; readonly attributesOnly: boolean }
  );

/** A name and every step after it. */
export interface ReferenceExpression extends Range {
  readonly kind: "reference";
  readonly name: string;
  readonly steps: readonly Step[];
}

/** Steps after anything but a name. */
export interface TraversalExpression extends Range {
  readonly kind: "traversal";
  readonly source: Expression;
  readonly steps: readonly Step[];
}

/** Parts that are joined into a string. An `if` directive is a conditional whose results are templates. */
export interface TemplateExpression extends Range {
  readonly kind: "template";
  readonly parts: readonly Expression[];
}

/** A template that is a single `${…}`, and so gives that value with its type unchanged. */
export interface InterpolationExpression extends Range {
  readonly kind: "interpolation";
  readonly inner: Expression;
}

/** The `for key, value in collection` of an expression or a directive. */
export interface Loop {
  readonly keyName: string | undefined;
  readonly valueName: string;
  readonly collection: Expression;
}

/** `%{ for … }body%{ endfor }`. */
export interface TemplateForExpression extends Range, Loop {
  readonly kind: "templateFor";
  readonly body: Expression;
}

/** `[for …]`, or `{for …}` if it has a `key`. */
export interface ForExpression extends Range, Loop {
  readonly kind: "for";
  readonly key: Expression | undefined;
  readonly value: Expression;
  readonly groups: boolean;
  readonly condition: Expression | undefined;
}

/** `[a, b]`. */
export interface TupleExpression extends Range {
  readonly kind: "tuple";
  readonly items: readonly Expression[];
}

/** One `key = value` of an object. */
export interface ObjectItem {
  readonly key: Expression;
  readonly value: Expression;
}

/** `{ a = b }`. */
export interface ObjectExpression extends Range {
  readonly kind: "object";
  readonly items: readonly ObjectItem[];
}

/** A function call. `name` includes any namespace, as in `provider::aws::arn_parse`. */
export interface CallExpression extends Range {
  readonly kind: "call";
  readonly name: string;
  readonly nameRange: Range;
  readonly args: readonly Expression[];
  readonly expandsLast: boolean;
}

/** `condition ? whenTrue : whenFalse`. A chain of these can be of any length, so don't recurse on `whenFalse`. */
export interface ConditionalExpression extends Range {
  readonly kind: "conditional";
  readonly condition: Expression;
  readonly whenTrue: Expression;
  readonly whenFalse: Expression;
}

/** An operator that stands between two operands. */
export type BinaryOperator = "||" | "&&" | "==" | "!=" | "<" | "<=" | ">" | ">=" | "+" | "-" | "*" | "/" | "%";

/** `left + right`. A chain of these can be of any length, so don't recurse on `left`. */
export interface BinaryExpression extends Range {
  readonly kind: "binary";
  readonly operator: BinaryOperator;
  readonly left: Expression;
  readonly right: Expression;
}

/** `-operand` or `!operand`. */
export interface UnaryExpression extends Range {
  readonly kind: "unary";
  readonly operator: "-" | "!";
  readonly operand: Expression;
}

/** `(inner)`. */
export interface ParenthesesExpression extends Range {
  readonly kind: "parentheses";
  readonly inner: Expression;
}

/** A string in a JSON file. Its place decides whether it is plain text, a template or an expression. */
export interface JsonStringExpression extends Range {
  readonly kind: "jsonString";
  readonly value: string;
}

/** Text that did not parse. The error is among the parser's diagnostics. */
export interface InvalidExpression extends Range {
  readonly kind: "invalid";
}

/** Any expression. JSON values are objects, tuples, numbers, literals and JSON strings. */
export type Expression =
  | LiteralExpression
  | NumberExpression
  | ReferenceExpression
  | TraversalExpression
  | TemplateExpression
  | InterpolationExpression
  | TemplateForExpression
  | ForExpression
  | TupleExpression
  | ObjectExpression
  | CallExpression
  | ConditionalExpression
  | BinaryExpression
  | UnaryExpression
  | ParenthesesExpression
  | JsonStringExpression
  | InvalidExpression;

/** `name = expression`. */
export interface Attribute extends Range {
  readonly name: string;
  readonly nameRange: Range;
  readonly expression: Expression;
  /**
   * Set if this has a syntax error. With "value", `expression` is what could be read: a missing part is `invalid`, a
   * missing name after a dot is empty, and brackets left open end with the argument. "nameOnly" is a name alone on its
   * line. Neither may be evaluated, so `readBody` and its kin give the first as wholly `invalid` and leave out the second.
   */
  readonly broken?: "value" | "nameOnly" | undefined;
}

/** `type "label" { body }`. `header` covers the type and the labels. */
export interface Block extends Range {
  readonly type: string;
  readonly typeRange: Range;
  readonly labels: readonly string[];
  readonly labelRanges: readonly Range[];
  readonly header: Range;
  readonly body: Body;
}

/** A file, or a block's braces and what is between them, in native syntax. */
export interface NativeBody extends Range {
  readonly kind: "native";
  readonly attributes: readonly Attribute[];
  readonly blocks: readonly Block[];
}

/** A JSON value used as a body. Only a shape can tell its arguments from its blocks. */
export interface JsonBody extends Range {
  readonly kind: "json";
  readonly value: Expression;
  /** Names that an earlier split took. */
  readonly taken?: ReadonlySet<string> | undefined;
}

/** A body with another laid over it. Its range is the base's. */
export interface OverlayBody extends Range {
  readonly kind: "overlay";
  readonly base: Body;
  readonly override: Body;
}

/** Arguments and blocks. Read it with `readBody`, `splitBody` or `readAttributes`. */
export type Body = NativeBody | JsonBody | OverlayBody;
