/** Where an address with no host belongs, in state, lock files and mirrors. */
export const DEFAULT_HOST = "registry.terraform.io";

/** OpenTofu's default host, which its state and lock files name. */
export const OPENTOFU_HOST = "registry.opentofu.org";

/** A registry's host in lower case and without the default port, or nothing if it is no host name. */
export function normaliseHost(text: string): string | undefined {
  if (text === DEFAULT_HOST) return text;
  const [, name, port] = /^([^:]+)(?::(\d{1,5}))?$/.exec(text.toLowerCase().normalize()) ?? [];
  if (!name?.split(".").every(isLabel) || Number(port) > 65535) return undefined;
  return port === undefined || Number(port) === 443 ? name : `${name}:${Number(port)}`;
}

/** Whether text is letters and digits, with dashes only inside. */
export function isLabel(text: string): boolean {
  if (text.startsWith("-") || text.endsWith("-")) return false;
  return /^[a-z0-9-]+$/.test(text) || /^[\p{L}\p{M}\p{N}-]+$/u.test(text);
}
