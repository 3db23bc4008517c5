import type { FileOptions } from "@terrace/config";
import { failure } from "../call/failure.ts";
import type { Session } from "../call/session.ts";

/** Which of `x.tf` and `x.tofu` the environment asks for. Throws if its value is neither on nor off. */
export function fileOptions(session: Session): FileOptions {
  const setting = session.surroundings.environment.TERRACE_PREFER_TOFU_FILES;
  if (!setting || setting === "0" || setting === "1") return { preferTofuFiles: setting === "1" };
  throw failure("Invalid TERRACE_PREFER_TOFU_FILES", "Set it to 1 to read x.tofu in place of x.tf, or else to 0.");
}
