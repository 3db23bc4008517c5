import { accessSync, constants, realpathSync } from "node:fs";
import { DiagnosticError, error, messageOf } from "@terrace/diagnostics";
import { pathIn } from "@terrace/system";

/** Where `cd` would lead. */
export function enter(current: string, directory: string, fault = "Invalid -chdir option"): string {
  try {
    const path = pathIn(current, `${directory}/`);
    accessSync(path, constants.X_OK);
    return realpathSync.native(path);
  } catch (thrown) {
    const cause = messageOf(thrown).replace(/, access .*/s, "");
    throw new DiagnosticError(error(fault, `Cannot work in ${directory}: ${cause}.`));
  }
}
