import type { Provisioner } from "@terrace/config";
import type { Body } from "@terrace/parser";
import { type Value, valueAt } from "@terrace/values";
import type { InstanceScope } from "../../run/scope.ts";

/** One run of one provisioner. */
export interface ProvisionerCall {
  readonly provisioner: Provisioner;
  /** Its arguments, all known. */
  readonly config: Value;
  readonly connection: Body | undefined;
  readonly scope: InstanceScope;
}

/** A provisioner that is ready to start. */
export interface Job {
  /** What is shown first, unless the arguments hold a secret. */
  readonly opening: readonly string[];
  /** Rejects with an error whose message holds no secret. Its `cause`, if a string, may quote the arguments. */
  run(output: (line: string) => void): Promise<void>;
}

export const textOf = (value: Value | undefined): string | undefined =>
  value?.kind === "string" ? value.value : undefined;

export const textAt = (object: Value, name: string): string | undefined => textOf(valueAt(object, [name]));

export function flagAt(object: Value, name: string): boolean | undefined {
  const value = valueAt(object, [name]);
  return value?.kind === "bool" ? value.value : undefined;
}
