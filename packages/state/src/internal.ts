export { moveOrder } from "./move-order.ts";
