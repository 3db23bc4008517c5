import type { ProviderAddress, Version } from "@terrace/addrs";
import { expectSuccess, type HttpRequest, type Network, netrcHeaders, type WatchTransfer } from "@terrace/download";

/** The most that a provider's package may be, packed and unpacked. */
export const LIMITS = { mostBytes: 4 * 2 ** 30, mostEntries: 100_000 };

/** A provider's package for one platform, on the local disk. */
export interface ProviderPackage {
  readonly kind: "directory" | "archive";
  readonly path: string;
  /** Hashes that the source vouches for, such as those of other platforms. They join the lock. */
  readonly hashes?: readonly string[] | undefined;
  /** If there are any, the package must match one. */
  readonly promised?: readonly string[] | undefined;
  /** The ID of the key that signed its checksum. */
  readonly signer?: string | undefined;
}

/** Which package is wanted. */
export interface PackageRequest {
  readonly address: ProviderAddress;
  readonly version: Version;
  readonly platform: string;
  /** Where to put the package if it has to be downloaded. */
  readonly saveTo: string;
  readonly watchTransfer?: WatchTransfer | undefined;
}

/** A place that providers come from. Both methods may reject, with `DiagnosticError` or a message that is a clause. */
export interface ProviderSource {
  /** How messages name it. */
  readonly name: string;
  readonly isRegistry?: boolean | undefined;
  versions(address: ProviderAddress, platform: string): Promise<Version[]>;
  /** Nothing if it has no such package. */
  fetch(request: PackageRequest): Promise<ProviderPackage | undefined>;
}

/** The sources that may supply `address`, in the order to try them. It may be standing in for `wanted`. */
export type SourcesFor = (address: ProviderAddress, wanted?: ProviderAddress) => readonly ProviderSource[];

export async function downloadPackage(network: Network, from: HttpRequest, request: PackageRequest): Promise<void> {
  const [{ saveTo }, transfer] = [request, request.watchTransfer?.()];
  const { environment, workingDirectory } = network;
  const headers = { ...netrcHeaders(new URL(from.url), environment, { workingDirectory }), ...from.headers };
  const sent = network.send({ ...from, headers, saveTo, mostBytes: LIMITS.mostBytes, onProgress: transfer?.update });
  expectSuccess(await sent.finally(transfer?.end));
}
