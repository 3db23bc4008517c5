export { stateTexts } from "./encode.ts";
export { moveOrder } from "./move-order.ts";
export { bytesOf } from "./pieces.ts";
