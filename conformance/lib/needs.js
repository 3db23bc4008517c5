// Which outside programs a scenario needs, read from its text, and which of them this machine lacks.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";

const PROVIDER = "(?:random|null|local|tls|time|helm|aws)";
const { env } = process;

const answers = new Map();
function succeeds(command) {
  if (!answers.has(command)) answers.set(command, spawnSync("bash", ["-c", command], { stdio: "ignore" }).status === 0);
  return answers.get(command);
}

/** terraform, tofu and the provider mirror, which keeps `init` off the network. */
export const REFERENCE = {
  name: 'the reference programs: eval "$(scripts/reference)"',
  sign: new RegExp(
    [
      `(?:resource|data|ephemeral|action|provider) "${PROVIDER}[_"]`,
      `"(?:resource|data|ephemeral|action|provider)":\\s*\\{\\s*"${PROVIDER}[_"]`,
      `hashicorp/${PROVIDER}\\b`,
      "PROVIDER_MIRROR",
      "^\\$ sh (?:.*[ (])?(?:terraform|tofu) ",
    ].join("|"),
    "m",
  ),
  isThere: () => Boolean(env.PROVIDER_MIRROR && env.TF_CLI_CONFIG_FILE),
};

/** These cases create and destroy resources, so they run only against the server that scripts/with-moto started. */
export const MOTO = {
  name: "a moto server: scripts/with-moto",
  // A case with aws.mjs starts a stand-in of its own.
  sign: /^(?!.*=== aws\.mjs).*AWS_ENDPOINT_URL/s,
  isThere: () => Boolean(env.MOTO_URL) && env.MOTO_URL === env.AWS_ENDPOINT_URL,
};

/** `serve` installs a server on first use, which a test run should do only when asked. */
const SERVERS = {
  name: "a folder for the servers of scripts/serve, in SERVE_HOME",
  sign: /\bserve (?:azurerm|consul|kubernetes|sshd)\b/,
  isThere: () => Boolean(env.SERVE_HOME),
};

const program = (name, sign) => ({ name, sign, isThere: () => succeeds(`command -v ${name}`) });

const NEEDS = [
  program("bash", /^\$ /m),
  program("git", /\bgit(?: |::)/),
  program("terragrunt", /\bexec terragrunt\b/),
  program("jq", /\bjq -/),
  program("curl", /\bcurl -/),
  program("tar", /(?<![.\w])tar -?[cx]/),
  program("zip", /(?<![.\w])zip -/),
  program("gpg", /\bgpg -/),
  program("openssl", /\bopenssl req/),
  program("script", /\bscript -q/),
  program("sha256sum", /\bsha256sum\b/),
  { name: "GNU sed", sign: /\bsed -i/, isThere: () => succeeds("sed --version") },
  { name: "bare clones in SNAPSHOTS", sign: /SNAPSHOTS/, isThere: () => Boolean(env.SNAPSHOTS) },
  REFERENCE,
  MOTO,
  SERVERS,
];

export function needsOf(file) {
  const text = readFileSync(file, "utf8");
  return NEEDS.filter(({ sign }) => sign.test(text));
}

/** One sentence for each of `needs` that is not met. */
export const unmet = (needs) => needs.filter(({ isThere }) => !isThere()).map(({ name }) => `needs ${name}`);
