import { diagnosticsOf } from "@terrace/project/internal";
import { dispatch } from "./dispatch.ts";
import { exit } from "./terminal/output.ts";
import { humanView } from "./views/human.ts";

// The journal already holds every finished change, so ending here loses nothing.
function crash(thrown: unknown): void {
  try {
    humanView({ colour: false }).report(diagnosticsOf(thrown));
  } finally {
    exit(1);
  }
}

process.on("uncaughtException", crash);
// Node ends quietly, with code 0, when all that is left is a promise that nothing will settle.
process.once("beforeExit", () => crash(new Error("The command stopped before it had finished.")));
dispatch(process.argv.slice(2)).then(exit);
