import type { Protocol } from "./handshake.ts";

const NAMES_IN_PROTOCOL_5: Readonly<Record<string, string>> = {
  GetProviderSchema: "GetSchema",
  ValidateProviderConfig: "PrepareProviderConfig",
  ValidateResourceConfig: "ValidateResourceTypeConfig",
  ValidateDataResourceConfig: "ValidateDataSourceConfig",
  ConfigureProvider: "Configure",
  StopProvider: "Stop",
};

/** What a protocol calls a method, given its name in protocol 6. */
export const methodName = (protocol: Protocol, name: string): string =>
  protocol === 5 ? (NAMES_IN_PROTOCOL_5[name] ?? name) : name;
