import { type Diagnostic, error, type Range, warning } from "@terrace/diagnostics";
import { parseDuration } from "@terrace/functions/internal";
import { deepMarks, Numbers, type Value, valueAt } from "@terrace/values";
import type { RemoteConnection, RemoteLogin } from "../../remote-task.ts";
import { flagAt, textAt } from "./job.ts";

const FIVE_MINUTES = 300_000;
const SCRIPT_PATHS = { unix: "/tmp/terraform_%RAND%.sh", windows: "C:/windows/temp/terraform_%RAND%.cmd" };
const PROXY_PORTS = { http: 80, https: 443, socks5: 1080 };

/** The arguments that decide whether Terrace can make a connection at all. */
export const DECIDING_ARGUMENTS = ["type", "certificate", "bastion_certificate"];

/** What Terrace lacks for an argument's value, if anything. A certificate that is not yet known counts as given. */
export function lackingFor(name: string, value: Value | undefined): string | undefined {
  if (name === "type") return value?.kind === "string" && value.value === "winrm" ? "WinRM connections" : undefined;
  const isGiven = value?.kind === "unknown" || (value?.kind === "string" && value.value !== "");
  return isGiven ? `SSH certificates (the ${name} argument)` : undefined;
}

/** Reads the arguments of one block. As in Terraform, an empty string or a port of 0 is an argument left out. */
class Arguments {
  readonly problems: Diagnostic[] = [];
  readonly #value: Value;
  readonly #range: Range;

  constructor(value: Value, range: Range) {
    this.#value = value;
    this.#range = range;
  }

  refuse(detail: string): void {
    this.problems.push(error("Invalid connection configuration", detail, this.#range));
  }

  text(name: string): string | undefined {
    return textAt(this.#value, name) || undefined;
  }

  host(name: string): string | undefined {
    return this.text(name)?.replace(/^\[(.*)\]$/, "$1");
  }

  /** One of some words, of which the first is the default. */
  word<Word extends string>(name: string, words: readonly [Word, ...Word[]]): Word {
    const given = this.text(name) ?? words[0];
    const word = words.find((candidate) => candidate === given);
    if (!word) this.refuse(`The ${name} must be ${words.join(" or ")}.`);
    return word ?? words[0];
  }

  port(name: string): number | undefined {
    const value = valueAt(this.#value, [name]);
    const port = value?.kind === "number" ? Numbers.toFloat(value.value) : 0;
    if (!Number.isInteger(port) || port < 0 || port > 65_535)
      this.refuse(`The ${name} must be a whole number from 1 to 65535.`);
    return port || undefined;
  }

  timeout(): number {
    const text = this.text("timeout");
    try {
      return text === undefined ? FIVE_MINUTES : Number(parseDuration(text, 0)) / 1e6;
    } catch {
      const detail = 'The timeout needs a unit, as in "30s". Five minutes are used, as in Terraform.';
      this.problems.push(warning("Invalid connection timeout", detail, this.#range));
      return FIVE_MINUTES;
    }
  }

  /** A bastion inherits all from the target but its host key. */
  login(prefix: string, host: string, inherited: Omit<RemoteLogin, "host">): RemoteLogin {
    return {
      host,
      port: this.port(`${prefix}port`) ?? inherited.port,
      user: this.text(`${prefix}user`) ?? inherited.user,
      password: this.text(`${prefix}password`) ?? inherited.password,
      privateKey: this.text(`${prefix}private_key`) ?? inherited.privateKey,
      hostKey: this.text(`${prefix}host_key`),
    };
  }

  proxy(): RemoteConnection["proxy"] {
    const host = this.host("proxy_host");
    if (!host) return undefined;
    const scheme = this.word("proxy_scheme", ["http", "https", "socks5"]);
    const port = this.port("proxy_port") ?? PROXY_PORTS[scheme];
    return { scheme, host, port, user: this.text("proxy_user_name"), password: this.text("proxy_user_password") };
  }
}

/** The settings that a wholly known `connection` block stands for. They mean nothing if a problem is an error. */
export function readConnection(value: Value, range: Range): { connection: RemoteConnection; problems: Diagnostic[] } {
  const given = new Arguments(value, range);
  const lacking = DECIDING_ARGUMENTS.flatMap((name) => lackingFor(name, valueAt(value, [name])) ?? []);
  if (lacking.length > 0) given.refuse(`Terrace does not support ${lacking.join(" or ")}.`);
  else given.word("type", ["ssh"]);
  const target = given.login("", given.host("host") ?? "", { port: 22, user: "root" });
  if (target.host === "") given.refuse("The host must not be empty.");
  const bastionHost = given.host("bastion_host");
  const platform = given.word("target_platform", ["unix", "windows"]);
  const connection = {
    target,
    bastion: bastionHost ? given.login("bastion_", bastionHost, target) : undefined,
    proxy: given.proxy(),
    agent: flagAt(value, "agent"),
    agentIdentity: given.text("agent_identity"),
    timeoutMs: given.timeout(),
    platform,
    scriptPath: given.text("script_path") ?? SCRIPT_PATHS[platform],
  };
  return { connection, problems: given.problems };
}

/** Whether any of these arguments is sensitive or ephemeral. */
export const isSecretAt = (value: Value, ...names: string[]): boolean =>
  Boolean(value.marks) || names.some((name) => deepMarks(valueAt(value, [name]) ?? value));

/** The lines that say where a connection goes, with nothing secret in them. */
export function describeConnection({ target, bastion, proxy, platform }: RemoteConnection, value: Value): string[] {
  const shown = (text: string, ...names: string[]) => (isSecretAt(value, ...names) ? "(sensitive value)" : text);
  const about = (login: RemoteLogin, prefix: string) => [
    `  Host: ${shown(login.host, `${prefix}host`)}`,
    `  User: ${shown(login.user, "user", `${prefix}user`)}`,
    `  Password: ${login.password !== undefined}`,
    `  Private key: ${login.privateKey !== undefined}`,
    `  Checking Host Key: ${login.hostKey !== undefined}`,
  ];
  return [
    "Connecting to remote host via SSH...",
    ...about(target, ""),
    `  Target Platform: ${platform}`,
    ...(bastion ? ["Using configured bastion host...", ...about(bastion, "bastion_")] : []),
    ...(proxy ? ["Using configured proxy host...", `  Host: ${shown(proxy.host, "proxy_host")}`] : []),
  ];
}
