export { parse } from "./document.ts";
export { getExpressionAst } from "./expression-tree.ts";
export { convertFiles } from "./folder.ts";
export type { Reference } from "./references.ts";
export { getReferencesInExpression } from "./references.ts";
export * as TFExpressionSyntaxTree from "./syntax-tree.ts";
export { wrapTerraformExpression } from "./wrap.ts";
