// For Terrace's own packages. Anything here may change in any release.
export { hasLongText, TextBudget } from "./text-budget.ts";
