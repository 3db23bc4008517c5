// The tree that `getExpressionAst` gives. Its names are those that programs written for @cdktf/hcl2json import.

/** Lines count from 0. Columns count characters, from 0 on the first line and from 1 on the others. */
export type CodeMarker = { line: number; column: number; byte: number };
/** A stretch of the expression. */
export type CodeRange = { start: CodeMarker; end: CodeMarker };

/** A string key's `segment` has quotes around it. A key that is true, false or null has none. */
export type TerraformTraversalPartCommon = { segment: string; range: CodeRange };
/** A first name, or `.name`. */
export type TerraformNameTraversalPart = TerraformTraversalPartCommon & { type: "nameTraversal" };
/** A constant index. */
export type TerraformIndexTraversalPart = TerraformTraversalPartCommon & { type: "indexTraversal" };
/** One step of a traversal. */
export type TerraformTraversalPart = TerraformNameTraversalPart | TerraformIndexTraversalPart;

/** `value` is the node's source text. So is each field whose name ends in "Expression", for that part. */
export type ExpressionMeta = { value: string };

/** What a node tells besides its text. */
export type Meta<Text extends string, Ranges extends string = never> = ExpressionMeta &
  Record<Text, string> &
  Record<Ranges, CodeRange>;

/** The parts of a loop. */
export type ForExpressionMeta = Meta<
  "keyVar" | "valVar" | `${"collection" | "conditional" | "key" | "value"}Expression` | `${"open" | "close"}RangeValue`,
  "openRange" | "closeRange"
> & { groupedValue: boolean };
/** `expandedFinalArgument` holds a boolean, and is declared as programs expect it. */
export type FunctionCallMeta = Meta<
  "name" | "expandedFinalArgument",
  "nameRange" | "openParenRange" | "closeParenRange"
> & { argsRanges: CodeRange[] };
/** `fullAccessor` is the traversal in a standard spelling. */
export type ScopeTraversalExpressionMeta = Meta<"fullAccessor"> & { traversal: TerraformTraversalPart[] };
/** The steps, and what they follow. */
export type RelativeTraversalExpressionMeta = ScopeTraversalExpressionMeta & Meta<"sourceExpression">;
/** `type` is "string", "number", "bool", or for null "dynamic". */
export type LiteralValueExpressionMeta = Meta<"type">;
/** The parts of an index. */
export type IndexExpressionMeta = Meta<"collectionExpression" | "keyExpression">;
/** The marker is `[*]` or `.*`, and stands for each element. */
export type SplatExpressionMeta = Meta<`${"source" | "each" | "anonSymbol"}Expression`, "markerRange">;
/** The parts of a conditional. */
export type ConditionalExpressionMeta = Meta<`${"condition" | "true" | "false"}Expression`>;
/** `operator` is "negate" or "logicalNot". */
export type UnaryOpExpressionMeta = Meta<"operator" | "returnType" | "valueExpression", "symbolRange">;
/** `operator` is a word, such as "add" or "greaterThan". */
export type BinaryOpExpressionMeta = Meta<"operator" | "returnType" | "lhsExpression" | "rhsExpression">;
/** The text of each value, by that of its key. */
export type ObjectExpressionMeta = ExpressionMeta & { items: Record<string, string> };
/** The `meta` of any node. */
export type MetaType = ExpressionType["meta"];

/** `range` is where the node begins, often only its first token. `meta.value` has all its text. */
export type CommonExpressionAst = { children: ExpressionType[]; range: CodeRange };
/** A node of any type. Parentheses, keys and a splat's marker have the type "" and no `meta`. */
export type ExpressionAst = CommonExpressionAst & { type: string; meta: MetaType };

/** `[for …]`, `{for …}`, or the loop of `%{for …}`. */
export type ForExpression = CommonExpressionAst & { type: "for"; meta: ForExpressionMeta };
/** A string that is one `${…}`. */
export type TemplateWrapExpression = CommonExpressionAst & { type: "templateWrap"; meta: ExpressionMeta };
/** Any other string. */
export type TemplateExpression = CommonExpressionAst & { type: "template"; meta: ExpressionMeta };
/** `f(a)`. */
export type FunctionCallExpression = CommonExpressionAst & { type: "function"; meta: FunctionCallMeta };
/** `[a, b]`. */
export type TupleExpression = CommonExpressionAst & { type: "tuple"; meta: ExpressionMeta };
/** A name and the constant steps after it. */
export type ScopeTraversalExpression = CommonExpressionAst & {
  type: "scopeTraversal";
  meta: ScopeTraversalExpressionMeta;
};
/** Constant steps after anything but a name. */
export type RelativeTraversalExpression = CommonExpressionAst & {
  type: "relativeTraversal";
  meta: RelativeTraversalExpressionMeta;
};
/** A number, a keyword, or text in a template. */
export type LiteralValueExpression = CommonExpressionAst & { type: "literalValue"; meta: LiteralValueExpressionMeta };
/** `a[b]`, with a computed key. */
export type IndexExpression = CommonExpressionAst & { type: "index"; meta: IndexExpressionMeta };
/** `a[*].b` or `a.*.b`. */
export type SplatExpression = CommonExpressionAst & { type: "splat"; meta: SplatExpressionMeta };
/** `a ? b : c`, or `%{if …}`. */
export type ConditionalExpression = CommonExpressionAst & { type: "conditional"; meta: ConditionalExpressionMeta };
/** `-a` or `!a`. */
export type UnaryOpExpression = CommonExpressionAst & { type: "unaryOp"; meta: UnaryOpExpressionMeta };
/** `a + b`. */
export type BinaryOpExpression = CommonExpressionAst & { type: "binaryOp"; meta: BinaryOpExpressionMeta };
/** `{ a = b }`. */
export type ObjectExpression = CommonExpressionAst & { type: "object"; meta: ObjectExpressionMeta };
/** A node that `type` tells apart. */
export type ExpressionType =
  | ForExpression
  | TemplateWrapExpression
  | TemplateExpression
  | FunctionCallExpression
  | TupleExpression
  | ScopeTraversalExpression
  | RelativeTraversalExpression
  | LiteralValueExpression
  | IndexExpression
  | SplatExpression
  | ConditionalExpression
  | UnaryOpExpression
  | BinaryOpExpression
  | ObjectExpression;

/** Whether the type is "for". */
export const isForExpression = (node: ExpressionType): node is ForExpression => node.type === "for";
/** Whether the type is "templateWrap". */
export const isTemplateWrapExpression = (node: ExpressionType): node is TemplateWrapExpression =>
  node.type === "templateWrap";
/** Whether the type is "template". */
export const isTemplateExpression = (node: ExpressionType): node is TemplateExpression => node.type === "template";
/** Whether the type is "function". */
export const isFunctionCallExpression = (node: ExpressionType): node is FunctionCallExpression =>
  node.type === "function";
/** Whether the type is "tuple". */
export const isTupleExpression = (node: ExpressionType): node is TupleExpression => node.type === "tuple";
/** Whether the type is "scopeTraversal". */
export const isScopeTraversalExpression = (node: ExpressionType): node is ScopeTraversalExpression =>
  node.type === "scopeTraversal";
/** Whether the type is "relativeTraversal". */
export const isRelativeTraversalExpression = (node: ExpressionType): node is RelativeTraversalExpression =>
  node.type === "relativeTraversal";
/** Whether the type is "literalValue". */
export const isLiteralValueExpression = (node: ExpressionType): node is LiteralValueExpression =>
  node.type === "literalValue";
/** Whether the type is "index". */
export const isIndexExpression = (node: ExpressionType): node is IndexExpression => node.type === "index";
/** Whether the type is "splat". */
export const isSplatExpression = (node: ExpressionType): node is SplatExpression => node.type === "splat";
/** Whether the type is "conditional". */
export const isConditionalExpression = (node: ExpressionType): node is ConditionalExpression =>
  node.type === "conditional";
/** Whether the type is "unaryOp". */
export const isUnaryOpExpression = (node: ExpressionType): node is UnaryOpExpression => node.type === "unaryOp";
/** Whether the type is "binaryOp". */
export const isBinaryOpExpression = (node: ExpressionType): node is BinaryOpExpression => node.type === "binaryOp";
/** Whether the type is "object". */
export const isObjectExpression = (node: ExpressionType): node is ObjectExpression => node.type === "object";
/** Whether the type is "nameTraversal". */
export const isNameTraversalPart = (part: TerraformTraversalPart): part is TerraformNameTraversalPart =>
  part.type === "nameTraversal";
/** Whether the type is "indexTraversal". */
export const isIndexTraversalPart = (part: TerraformTraversalPart): part is TerraformIndexTraversalPart =>
  part.type === "indexTraversal";

/** The first child with this source text. Undefined if there is none, and null for what has no list of children. */
export const getChildWithValue = (node: ExpressionAst, value: string): ExpressionType | null | undefined =>
  node.children ? node.children.find((child) => child.meta?.value === value) : null;
