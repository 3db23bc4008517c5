import {
  type Constraints,
  compareVersions,
  DEFAULT_HOST,
  formatConstraints,
  formatModuleSource,
  formatVersion,
  type ModuleSource,
  OPENTOFU_HOST,
  parseVersion,
  satisfies,
  type Version,
} from "@terrace/addrs";
import { DiagnosticError, error } from "@terrace/diagnostics";
import { expectSuccess, HttpError, jsonOf, type Network } from "@terrace/download";
import type { ModuleRequest } from "../request.ts";
import { referredSource } from "./getters.ts";
import { absoluteLocation } from "./http.ts";

type RegistrySource = ModuleSource & { kind: "registry" };

const listOf = (json: unknown): Record<string, unknown>[] => (Array.isArray(json) ? json.map(Object) : []);

/** A pre-release must be asked for exactly. */
const isAllowed = (version: Version, constraints: Constraints | undefined): boolean =>
  (!version.prerelease || !!constraints?.terms.some(({ operator }) => operator === "=")) &&
  (!constraints || satisfies(version, constraints));

/** Chooses the newest version that a call allows, and asks where its package is. */
export async function findInRegistry(network: Network, source: RegistrySource, request: ModuleRequest) {
  const { constraints, range, versionRange = range } = request;
  // The terms of Terraform's public registry reserve it for Terraform.
  const host = source.host === DEFAULT_HOST && !network.isOverridden(DEFAULT_HOST) ? OPENTOFU_HOST : source.host;
  const name = formatModuleSource({ ...source, host, subdirectory: "" });
  const ask = (...path: string[]) =>
    network.ask(host, "modules.v1", [source.namespace, source.name, source.system, ...path]);

  const listing = await ask("versions");
  if (listing.status === 404) {
    const detail = `${name} was not found. A private module may need a token: see TF_TOKEN_* in the manual.`;
    throw new DiagnosticError(error("Module not found", detail, range));
  }
  const offered = listOf(listOf(jsonOf(listing).modules)[0]?.versions)
    .flatMap(({ version: text }) => {
      const version = parseVersion(String(text));
      return version ? { text: String(text), version } : [];
    })
    .sort((a, b) => compareVersions(a.version, b.version));
  const chosen = offered.findLast(({ version }) => isAllowed(version, constraints));
  if (!chosen) {
    const rule = constraints ? `"${formatConstraints(constraints)}"` : "the rule against pre-releases";
    const newest = offered.slice(-5).map(({ text }) => text);
    const detail = `No version of ${name} meets ${rule}. The newest on offer: ${newest.join(", ") || "none"}.`;
    throw new DiagnosticError(error("Unresolvable module version constraint", detail, versionRange));
  }

  const reply = expectSuccess(await ask(chosen.text, "download"));
  const location = reply.headers["x-terraform-get"] || (reply.body.length > 0 && jsonOf(reply).location);
  if (typeof location !== "string" || !location) throw new HttpError(reply.url, "did not say where the package is");
  return { name, version: formatVersion(chosen.version), ...referredSource(absoluteLocation(location, reply.url)) };
}
