// These work on the syntax of their arguments, so the evaluator carries them out. Here are their signatures.
import { Type } from "@terrace/values";
import { anything } from "../arguments.ts";
import { defineOnValues } from "../definition.ts";
import { problem } from "../error.ts";

function run(): never {
  throw problem("this function can only be called from an expression");
}

export const attempt = defineOnValues({
  summary: "Gives the value of the first expression that does not fail.",
  params: [],
  variadic: anything("expressions"),
  returns: Type.dynamic,
  run,
});

export const can = defineOnValues({
  summary: "Tells whether an expression gives a value without failing.",
  params: [anything("expression")],
  returns: Type.bool,
  run,
});

export const convert = defineOnValues({
  summary: "Converts a value to a type constraint.",
  params: [anything("value", { allowNull: true }), anything("type")],
  returns: Type.dynamic,
  run,
});
