import {
  BUILT_IN_PROVIDER,
  type Constraints,
  displayProvider,
  formatConstraints,
  type ProviderAddress,
  parseVersion,
  satisfies,
} from "@terrace/addrs";
import { type Diagnostic, error } from "@terrace/diagnostics";
import { locksFor } from "./installed.ts";
import { LOCK_FILE, type Lock, type Locks } from "./lock-file.ts";

/** The providers that are needed, each with the constraints of all modules together. */
export type Requirements = ReadonlyMap<ProviderAddress, Constraints>;

/** Why a lock no longer serves, as the end of a sentence about its provider. */
export function outdatedLock({ version }: Lock, constraints: Constraints): string | undefined {
  const locked = parseVersion(version);
  if (constraints.terms.length === 0 || (locked && satisfies(locked, constraints))) return undefined;
  return `is locked at ${version}, which does not meet "${formatConstraints(constraints)}". Run "terrace init -upgrade" to choose again.`;
}

/** One error that lists the required providers with no lock, or one that their constraints exclude. Empty if all fit. */
export function checkLocks(locks: Locks, requirements: Requirements): Diagnostic[] {
  const faults = [...requirements].flatMap(([address, constraints]) => {
    if (address === BUILT_IN_PROVIDER) return [];
    const lock = locksFor(locks, address)[0]?.[1];
    const fault = lock
      ? outdatedLock(lock, constraints)
      : 'is needed, but not locked. Run "terrace init" to install it.';
    return fault ? `\n  - ${displayProvider(address)} ${fault}` : [];
  });
  if (faults.length === 0) return [];
  return [error("Inconsistent dependency lock file", `${LOCK_FILE} does not fit the configuration:${faults.join("")}`)];
}
