import { defineBlock } from "@terrace/schema";
import { Type } from "@terrace/values";

/** The arguments of a `local-exec` provisioner. */
export const LOCAL_EXEC = defineBlock({
  command: { type: Type.string, required: true },
  interpreter: { type: Type.list(Type.string), optional: true },
  working_dir: { type: Type.string, optional: true },
  environment: { type: Type.map(Type.string), optional: true },
  quiet: { type: Type.bool, optional: true },
});
