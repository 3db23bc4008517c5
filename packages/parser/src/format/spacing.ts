import type { Edge } from "./words.ts";

export const opens = (edge: Edge): boolean => edge === "{" || edge === "(" || edge === "[" || edge === "${";
export const closes = (edge: Edge): boolean => edge === "}" || edge === ")" || edge === "]" || edge === "}$";
const isName = (edge: Edge): boolean => edge === "name" || edge === "in";

// Terraform takes a minus after `=>` or `${` for a subtraction, so those two are not here.
const BEFORE_A_SIGN = " ( { [ = : , ? + - * / % == != < <= > >= && || ! ";

/** Whether a blank stands between two words. `earlier` is the word before `left`, or "newline" if the line has none. */
export function needsBlank(earlier: Edge, left: Edge, right: Edge): boolean {
  if (left === "." || right === "." || right === "," || right === "..." || left === "::" || right === "::")
    return false;
  if (left === ",") return true;
  if (right === "(" && isName(left)) return false;
  if (left === "in" && isName(earlier)) return true;
  if (right === "[" && (isName(left) || left === "number" || closes(left))) return false;
  if (left === "!") return false;
  if (left === "-") return earlier !== "newline" && !BEFORE_A_SIGN.includes(` ${earlier} `);
  if (left === "{" || right === "}") return left !== "{" || right !== "}";
  if ((left === "${" && right === "{") || (left === "}" && right === "}$")) return true;
  return !opens(left) && !closes(right);
}
