import { resolve } from "node:path";
import { displayProvider, type ProviderAddress, twinProvider } from "@terrace/addrs";
import { DiagnosticError, error } from "@terrace/diagnostics";
import type { Executable } from "../plugin/processes.ts";
import { executableIn } from "./layout.ts";

type Overrides = ReadonlyMap<ProviderAddress, string> | undefined;

/** The folder that `dev_overrides` gives for a provider, under either public registry's name. Undefined if none. */
export const overrideOf = (overrides: Overrides, address: ProviderAddress): string | undefined =>
  overrides?.get(address) ?? overrides?.get(twinProvider(address) ?? "");

/** Throws `DiagnosticError` if the folder has no such program. */
export function overridingExecutable(
  overrides: Overrides,
  address: ProviderAddress,
  workingDirectory: string,
): Executable | undefined {
  const directory = overrideOf(overrides, address);
  if (directory === undefined) return undefined;
  const name = executableIn(resolve(workingDirectory, directory), address);
  if (name) return { path: resolve(workingDirectory, directory, name), cacheKey: "" };
  const detail = `dev_overrides gives ${directory} for ${displayProvider(address)}, but its program is not there.`;
  throw new DiagnosticError(error("Provider development override not found", detail));
}
