export { checkCompatible } from "./apply-contract.ts";
export type { Breach } from "./breach.ts";
export { checkConfigured, configurablePart, sensitivePaths, withoutWriteOnly } from "./flagged.ts";
export { absentBlocks, emptyValue, impliedType, nestedBlockType, nestedType, specType } from "./implied-type.ts";
export { normalizeLegacy } from "./legacy.ts";
export { checkPlanned } from "./plan-contract.ts";
export { plannedDataValue, proposedNew } from "./proposed.ts";
export type {
  AttributeSchema,
  BlockSchema,
  FunctionSchema,
  NestedAttributes,
  NestedBlock,
  Nesting,
  ParameterSchema,
  ProviderSchema,
  ResourceSchema,
  Schemas,
} from "./schema.ts";
export { defineBlock } from "./schema.ts";
export { attributeAt } from "./shape.ts";
export type { TraversalStep } from "./traversal.ts";
export { checkTraversal } from "./traversal.ts";
