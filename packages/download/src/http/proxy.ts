import { BlockList, isIP } from "node:net";
import type { Environment } from "@terrace/system";

const bare = (host: string): string => host.replace(/^\[(.*)\]$/, "$1");

function isInRange(host: string, range: string): boolean {
  const [network = "", bits] = range.split("/");
  if (!isIP(host) || isIP(host) !== isIP(network)) return false;
  const [list, family] = [new BlockList(), isIP(host) === 6 ? "ipv6" : "ipv4"] as const;
  try {
    list.addSubnet(network, Number(bits), family);
  } catch {
    return false;
  }
  return list.check(host, family);
}

/** Whether one entry of `NO_PROXY` covers a URL. */
function exempts(entry: string, url: URL): boolean {
  const host = bare(url.hostname);
  if (entry === "*" || entry === host) return true;
  if (entry.includes("/")) return isInRange(host, entry);
  const [, name = "", port] = /^\*?(.*?)(?::(\d+))?$/.exec(entry) ?? [];
  if (port && port !== (url.port || (url.protocol === "https:" ? "443" : "80"))) return false;
  return name.startsWith(".") ? host.endsWith(name) : name !== "" && (host === bare(name) || host.endsWith(`.${name}`));
}

/** The proxy for a URL, by the rules that Terraform follows: this machine is never reached through one. */
export function proxyFor(url: URL, environment: Environment): string | undefined {
  const setting = (name: string) => environment[name] || environment[name.toLowerCase()];
  const proxy = setting(url.protocol === "https:" ? "HTTPS_PROXY" : "HTTP_PROXY");
  if (!proxy || /^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname)) return undefined;
  const entries = (setting("NO_PROXY") ?? "").toLowerCase().split(",");
  if (entries.some((entry) => exempts(entry.trim(), url))) return undefined;
  return proxy.includes("://") ? proxy : `http://${proxy}`;
}
