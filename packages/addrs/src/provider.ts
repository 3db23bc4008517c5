import { DiagnosticError, error } from "@terrace/diagnostics";
import { AddressReader, addressExpression, invalidAddress } from "./address-reader.ts";
import { DEFAULT_HOST, isLabel, normaliseHost, OPENTOFU_HOST } from "./host.ts";
import { formatKey } from "./instance-key.ts";
import { formatModulePath, type ModulePath, within } from "./module.ts";

/** A provider's full, normalised source, such as `registry.terraform.io/hashicorp/aws`. */
export type ProviderAddress = string;

/** The provider of `terraform_data` and `terraform_remote_state`. */
export const BUILT_IN_PROVIDER: ProviderAddress = "terraform.io/builtin/terraform";

/** One configuration of a provider. `key` picks an instance of a provider block with `for_each`. */
export interface ProviderConfig {
  readonly module: ModulePath;
  readonly provider: ProviderAddress;
  readonly alias?: string | undefined;
  readonly key?: string | undefined;
}

/** The namespace that states from before Terraform 0.13 have. */
const LEGACY_NAMESPACE = "-";

const problem = (summary: string, detail: string): DiagnosticError => new DiagnosticError(error(summary, detail));

function normalisePart(text: string, what: "type" | "namespace"): string {
  const part = text.toLowerCase().normalize();
  if (isLabel(part) && !part.includes("--")) return part;
  const rule = "Use letters and digits, with single dashes between them.";
  throw problem(`Invalid provider ${what}`, `${JSON.stringify(text)} cannot be a provider's ${what}. ${rule}`);
}

/** Reads `[[host/]namespace/]type`. Throws `DiagnosticError`. */
export function parseProviderAddress(source: string): ProviderAddress {
  const parts = source.split("/");
  if (parts.length > 3 || parts.includes("")) {
    const detail = `${JSON.stringify(source)} does not have the form [host/]namespace/type, as in "hashicorp/aws".`;
    throw problem("Invalid provider source string", detail);
  }
  const [givenType = "", givenNamespace = "hashicorp", givenHost = DEFAULT_HOST] = parts.reverse();
  const type = normalisePart(givenType, "type");
  const namespace = givenNamespace === LEGACY_NAMESPACE ? givenNamespace : normalisePart(givenNamespace, "namespace");
  const host = normaliseHost(givenHost);
  if (!host) throw problem("Invalid provider source hostname", `${JSON.stringify(givenHost)} is not a host name.`);
  if (parts.length > 1 && type.startsWith("terraform-")) {
    const short = type.replace(/^terraform-(provider-)?/, "");
    const detail = `A provider's type cannot start with "terraform-". Did you mean "${namespace}/${short}"?`;
    throw problem("Invalid provider type", detail);
  }
  return `${host}/${namespace}/${type}`;
}

/** The provider that a local name means when `required_providers` does not say. */
export const impliedProvider = (localName: string): ProviderAddress =>
  localName === "terraform" ? BUILT_IN_PROVIDER : `${DEFAULT_HOST}/hashicorp/${localName.toLowerCase()}`;

/** The three parts of a provider's address. */
export function providerParts(address: ProviderAddress): { host: string; namespace: string; type: string } {
  const [host = "", namespace = "", type = ""] = address.split("/");
  return { host, namespace, type };
}

/**
 * The same name on the other public registry; undefined for an address on neither. A source with no host means one to
 * Terraform and the other to OpenTofu.
 */
export function twinProvider(address: ProviderAddress): ProviderAddress | undefined {
  const { host, namespace, type } = providerParts(address);
  if (host !== DEFAULT_HOST && host !== OPENTOFU_HOST) return undefined;
  return `${host === DEFAULT_HOST ? OPENTOFU_HOST : DEFAULT_HOST}/${namespace}/${type}`;
}

/** An address as people write it: without the default host. */
export const displayProvider = (address: ProviderAddress): string =>
  address.startsWith(`${DEFAULT_HOST}/`) ? address.slice(DEFAULT_HOST.length + 1) : address;

/** As in a state file: `module.a.provider["host/namespace/type"].alias["key"]`. */
export const formatProviderConfig = ({ module, provider, alias, key }: ProviderConfig): string =>
  within(formatModulePath(module), `provider["${provider}"]${alias ? `.${alias}` : ""}${formatKey(key)}`);

/** Reads what `formatProviderConfig` writes, and the older `provider.aws.alias`. Throws `DiagnosticError`. */
export function parseProviderConfig(text: string): ProviderConfig {
  const example = `provider["${DEFAULT_HOST}/hashicorp/aws"]`;
  const expression = addressExpression(text, example);
  const reader = new AddressReader(expression);
  const steps = reader.modules();
  const malformed = () => invalidAddress(`A provider configuration's address looks like ${example}.`, expression);
  if (steps.some((step) => step.key !== undefined) || !reader.skip("provider")) throw malformed();
  const source = reader.key() ?? legacySource(reader.name("a provider"));
  const alias = reader.done ? undefined : reader.name("an alias");
  const key = reader.key();
  if (typeof source !== "string" || typeof key === "number" || !reader.done) throw malformed();
  return { module: steps.map((step) => step.name), provider: parseProviderAddress(source), alias, key };
}

const legacySource = (type: string): string =>
  type === "terraform" ? BUILT_IN_PROVIDER : `${LEGACY_NAMESPACE}/${type}`;
