// For Terrace's own packages. Anything here may change in any release.

export { valueToJsonText } from "./json/values.ts";
export { hasLongText, TextBudget } from "./text-budget.ts";
