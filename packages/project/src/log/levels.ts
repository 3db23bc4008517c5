import type { Environment } from "@terrace/system";

export const LEVELS = ["trace", "debug", "info", "warn", "error"] as const;
export type Level = (typeof LEVELS)[number];

/** The least level that is written, and in which form. */
export interface Threshold {
  readonly level: Level;
  readonly json: boolean;
}

/** For Terrace's own lines and for providers'. Undefined where none are wanted. */
export interface Thresholds {
  readonly core: Threshold | undefined;
  readonly provider: Threshold | undefined;
}

function thresholdOf(setting: string | undefined): Threshold | undefined {
  const word = setting?.toLowerCase() || "off";
  if (word === "off") return undefined;
  return { level: LEVELS.find((level) => level === word) ?? "trace", json: word === "json" };
}

/** As in Terraform, `TF_LOG` wins over `TF_LOG_CORE` but yields to `TF_LOG_PROVIDER`, and an unknown word means "trace". */
export function thresholdsIn({ TF_LOG, TF_LOG_CORE, TF_LOG_PROVIDER }: Environment): Thresholds | undefined {
  const [core, provider] = [thresholdOf(TF_LOG || TF_LOG_CORE), thresholdOf(TF_LOG_PROVIDER || TF_LOG)];
  return core || provider ? { core, provider } : undefined;
}
