import { failure } from "../call/failure.ts";
import type { Session } from "../call/session.ts";

/** Comes before any state or plan is read or written. Whoever sets the variable must not get plain text without a word. */
export function refuseEncryption({ surroundings }: Session): void {
  if (!surroundings.environment.TF_ENCRYPTION?.trim()) return;
  throw failure(
    "Unsupported state encryption",
    "Terrace does not support TF_ENCRYPTION, and would write states and plans in plain text. To accept that, unset it.",
  );
}
