export { missingItemRange, overlayBodies, readAnyBody, readAttributes, readBody, splitBody } from "./body.ts";
export { isIdentifier } from "./characters.ts";
export type { BlockPlace, BlockStep, ValuePath } from "./edit/editor.ts";
export { Editor } from "./edit/editor.ts";
export { expressionInString, templateInString } from "./embedded.ts";
export { decodeSource } from "./encoding.ts";
export { format } from "./format/format.ts";
export type { PlacedNode } from "./nodes-at.ts";
export { nodesAt } from "./nodes-at.ts";
export type { ParsedExpression, ParsedFile, ParseOptions } from "./parse.ts";
export { parse, parseExpression, parseFile, parseTemplate } from "./parse.ts";
export { print } from "./print.ts";
export { quote } from "./quote.ts";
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
  InterpolationExpression,
  InvalidExpression,
  JsonBody,
  JsonStringExpression,
  LiteralExpression,
  Loop,
  NativeBody,
  NumberExpression,
  ObjectExpression,
  ObjectItem,
  OverlayBody,
  ParenthesesExpression,
  ReferenceExpression,
  Step,
  TemplateExpression,
  TemplateForExpression,
  TraversalExpression,
  TupleExpression,
  UnaryExpression,
} from "./syntax.ts";
export { childrenOf, staticKey } from "./walk.ts";
