import type { Files } from "./work.ts";

/** Something to start from. */
export interface Example {
  readonly files: Files;
  /** An earlier version of the files, which is applied to give the example its state. */
  readonly applied?: Files;
}

const filesOf = (texts: Record<string, string>): Files => new Map(Object.entries(texts));

const service = (region: string, note: string): Files =>
  filesOf({
    "main.tf": `# ${note}
variable "region" {
  default = "${region}"
}

locals {
  zone = "\${var.region}a"
  cidr = cidrsubnet("10.0.0.0/8", 8, 42)
}

resource "terraform_data" "network" {
  input            = local.cidr
  triggers_replace = var.region
}

module "app" {
  source  = "./app"
  network = terraform_data.network.id
  zone    = local.zone
}
`,
    "app/main.tf": `variable "network" {
  type = string
}

variable "zone" {
  type = string
}

resource "terraform_data" "server" {
  triggers_replace = var.network
}

resource "terraform_data" "label" {
  input = upper(var.zone)
}
`,
  });

const UNKNOWN_VALUES = `# Hover over a name to see its value, or why it is not known yet.
# Then apply, and ask the console for local.url.
variable "stage" {
  default = "dev"
}

resource "terraform_data" "database" {
  input = "db-\${var.stage}"
}

locals {
  name = upper(var.stage)
  url  = "postgres://\${terraform_data.database.id}/app"

  # One unknown member leaves the others known.
  settings = { name = local.name, url = local.url }
  size     = length(local.settings)
}

resource "terraform_data" "app" {
  input = local.settings
}

output "url" {
  value = local.url
}
`;

const CLUSTER = `# Each node is told the addresses of all. Terraform calls this a cycle,
# though no address depends on the peers. Terrace waits only for the
# output that is read.
module "node" {
  source = "./node"
  count  = 2

  number = count.index
  peers  = module.node[*].address
}
`;

const NODE = `variable "number" {
  type = number
}

variable "peers" {
  type = list(string)
}

resource "terraform_data" "machine" {
  input = cidrhost("10.0.0.0/24", 10 + var.number)
}

resource "terraform_data" "membership" {
  input = join(",", var.peers)
}

output "address" {
  value = terraform_data.machine.output
}
`;

const CYCLE = `# No order can work here. The error shows the shortest loop, with the
# place of each reference. Change any one of them to break it.
resource "terraform_data" "firewall" {
  input = local.allowed
}

resource "terraform_data" "server" {
  input = terraform_data.firewall.id
}

locals {
  allowed = [terraform_data.server.id]
}
`;

const server = (name: string): string => `resource "terraform_data" "${name}" {
  input = "keep me"
}
`;

const MOVED = `# This was applied under the name "web". Delete the moved block,
# and the plan destroys the object instead.
${server("frontend")}
moved {
  from = terraform_data.web
  to   = terraform_data.frontend
}
`;

/** By title. A new visitor gets the first. */
export const EXAMPLES: ReadonlyMap<string, Example> = new Map<string, Example>([
  [
    "Why is it replaced?",
    {
      files: service("eu-west-2", "This was applied in eu-west-1. Edit it, and ask the plan why."),
      applied: service("eu-west-1", ""),
    },
  ],
  ["Unknown values", { files: filesOf({ "main.tf": UNKNOWN_VALUES }) }],
  ["A splat fed back into its module", { files: filesOf({ "main.tf": CLUSTER, "node/main.tf": NODE }) }],
  ["A true cycle", { files: filesOf({ "main.tf": CYCLE }) }],
  ["A moved block", { files: filesOf({ "main.tf": MOVED }), applied: filesOf({ "main.tf": server("web") }) }],
  ["Empty", { files: filesOf({ "main.tf": "" }) }],
]);
