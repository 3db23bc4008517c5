export { missingItemRange, overlayBodies, readAnyBody, readAttributes, readBody, splitBody } from "./body.ts";
export { isIdentifier } from "./characters.ts";
export { expressionInString, templateInString } from "./embedded.ts";
export { decodeSource } from "./encoding.ts";
export type { ParsedExpression, ParsedFile } from "./parse.ts";
export { parse, parseExpression, parseFile, parseTemplate } from "./parse.ts";
export type { BodyContent, BodyShape } from "./shape.ts";
export type {
  Attribute,
  BinaryExpression,
  BinaryOperator,
  Block,
  Body,
  CallExpression,
  ConditionalExpression,
  Expression,
  ForExpression,
  JsonStringExpression,
  LiteralExpression,
  Loop,
  NumberExpression,
  ObjectExpression,
  ObjectItem,
  ReferenceExpression,
  Step,
  TemplateExpression,
  TemplateForExpression,
  TraversalExpression,
  TupleExpression,
  UnaryExpression,
} from "./syntax.ts";
export { childrenOf, staticKey } from "./walk.ts";
