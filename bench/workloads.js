// Benchmark workloads. Each one writes a configuration of size n into a directory.
//   size       the default n
//   action     the command that is timed (see `actions` in ./actions.js)
//   seeded     the command starts from the state that one apply leaves
//   timesInit  `init` is timed too
//   env        directory => variables for every command that runs there
//   setUp      (n, root) => writes what all runs share into the folder above theirs
//   bound      n => the seconds that the provider's calls take under the best schedule, at least
//   needs      the environment variables without which it cannot run; it is then run only when named
//   files      n => { path: text }
//   expect     n => the counts that a correct engine reports
import { execFileSync } from "node:child_process";
import { createCipheriv } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { busyTime, estateFiles, estateObjects, orderedTime } from "./api/estate.js";
import { installProvider, mirrorIn } from "./api/install.js";

const times = (n, make) => Array.from({ length: n }, (_, i) => make(i));
const digest = (expression) => `output "digest" {\n  value = sha256(jsonencode(${expression}))\n}\n`;
const resource = (type, name, ...lines) =>
  `resource "${type}" "${name}" {\n${lines.map((l) => `  ${l}\n`).join("")}}\n`;
const data = (name, ...lines) => resource("terraform_data", name, ...lines);
const main = (...blocks) => ({ "main.tf": blocks.join("\n") });
// Keys arrive as a variable, as an inventory does; range() stops at 1,024 elements.
const keys = (n) => ({
  "variables.tf": 'variable "keys" {\n  type = set(string)\n}\n',
  "terraform.tfvars.json": JSON.stringify({ keys: times(n, (i) => `k${i}`) }),
});

const wide = (n) => ({
  ...keys(n),
  ...main(
    data("item", "for_each = var.keys", 'input = { name = each.key, tags = { env = "prod", id = md5(each.key) } }'),
    digest("{ for key, item in terraform_data.item : key => item.input }"),
  ),
});

const chained = (n) =>
  main(
    data("subnet", `count = ${n}`, 'input = "subnet-${count.index}"'),
    data("server", `count = ${n}`, 'input = "${terraform_data.subnet[count.index].input}/server"'),
    data("record", `count = ${n}`, 'input = "${terraform_data.server[count.index].input}/record"'),
    digest("terraform_data.record[*].input"),
  );

const service = [
  'variable "name" {\n  type = string\n}\n',
  'locals {\n  prefix = "svc-${var.name}"\n  tags   = { name = local.prefix, hash = md5(var.name) }\n}\n',
  data("role", 'input = "${local.prefix}-role"'),
  data("queue", "input = merge(local.tags, { role = terraform_data.role.input })"),
  data("task", "input = [terraform_data.role.id, terraform_data.queue.input.hash]"),
  'output "name" {\n  value = terraform_data.queue.input.role\n}\n',
  'output "id" {\n  value = terraform_data.task.id\n}\n',
].join("\n");

const modules = (n) => ({
  ...keys(n),
  "service/main.tf": service,
  ...main(
    'module "app" {\n  source   = "./service"\n  for_each = var.keys\n  name     = each.key\n}\n',
    'module "monitor" {\n  source   = "./service"\n  for_each = var.keys\n  name     = module.app[each.key].name\n}\n',
    digest("{ for key, monitor in module.monitor : key => monitor.name }"),
  ),
});

// Block i refers to block i/2, so references form a tree and values stay small.
const block = (i) => {
  const parent = i === 0 ? '"root"' : `terraform_data.r${(i - 1) >> 1}.input`;
  return `locals {\n  l${i} = md5("\${${parent}}-${i}")\n}\n\n${data(`r${i}`, `input = local.l${i}`)}`;
};
const layer = (i) =>
  `module "layer${i}" {\n  source = "./layer"\n  depends_on = [${i ? `module.layer${i - 1}` : ""}]\n}\n`;
const LAYERS = 4;
const manyBlocks = (n) => ({
  "layer/main.tf": [...times(n, block), digest(`[${times(n, (i) => `terraform_data.r${i}.input`).join(", ")}]`)].join(
    "\n",
  ),
  ...main(...times(LAYERS, layer), digest(`[${times(LAYERS, (i) => `module.layer${i}.digest`).join(", ")}]`)),
});

const expressions = (n) => ({
  ...keys(n),
  ...main(
    `locals {
  networks = { for i, key in sort(var.keys) : key => {
    cidr = cidrsubnet("10.0.0.0/8", 12, i % 4096)
    team = "team-\${i % 20}"
    tags = { Name = upper(key), Index = tostring(i) }
  } }
  subnets = flatten([for key, network in local.networks : [for z, zone in ["a", "b", "c"] : {
    name = format("%s-%s-%02d", key, zone, z)
    cidr = cidrsubnet(network.cidr, 4, z)
    team = network.team
    tags = merge({ Env = "prod", Zone = zone }, network.tags)
  }]])
  by_name = merge([for subnet in local.subnets : { (subnet.name) = subnet }]...)
  by_team = { for subnet in local.subnets : subnet.team => subnet.cidr... }
  teams   = distinct([for subnet in local.subnets : subnet.team])
  rules = [for name, subnet in local.by_name : jsonencode({
    id      = replace(name, "/[^a-z0-9]+/", "_")
    zone    = regex("^k[0-9]+-(?P<zone>[a-c])-", name).zone
    gateway = cidrhost(subnet.cidr, 1)
    owner   = try(subnet.tags.Owner, lookup(subnet.tags, "Name", "none"))
    known   = contains(local.teams, subnet.team)
  })]
}
`,
    digest("[local.by_team, [for rule in local.rules : jsondecode(rule)]]"),
  ),
});

const provider = (n) => ({
  ...keys(n),
  ...main(
    resource("random_id", "suffix", "for_each = var.keys", "byte_length = 8", "keepers = { name = each.key }"),
    resource("null_resource", "hook", "for_each = var.keys", "triggers = { name = each.key, hash = md5(each.key) }"),
    digest("[for hook in null_resource.hook : hook.triggers]"),
  ),
});

// Nothing here refers to a collection from inside an instance, so the peers are at their best.
const flat = (n) =>
  main(
    resource("null_resource", "hook", `count = ${n}`, 'triggers = { name = "hook-${count.index}" }'),
    digest("null_resource.hook[*].triggers"),
  );

// The provider is told to look nothing up, so the plan needs no server.
const aws = (n) =>
  main(
    'provider "aws" {\n  skip_credentials_validation = true\n  skip_requesting_account_id  = true\n  skip_metadata_api_check     = true\n}\n',
    resource("aws_vpc", "main", 'cidr_block = "10.0.0.0/16"'),
    resource(
      "aws_subnet",
      "zone",
      `count = ${n}`,
      "vpc_id = aws_vpc.main.id",
      "cidr_block = cidrsubnet(aws_vpc.main.cidr_block, 12, count.index)",
    ),
    digest("aws_subnet.zone[*].cidr_block"),
  );

// Each run plans another number of subnets, with a mock in place of the provider.
const mockedRun = (i) => `run "zones_${i + 1}" {
  command = plan
  variables {
    zones = ${i + 1}
  }
  assert {
    condition     = length(aws_subnet.zone) == ${i + 1} && aws_subnet.zone[${i}].cidr_block == "10.0.${i}.0/24"
    error_message = "Each zone needs a subnet."
  }
}
`;
const mocked = (n) => ({
  "tests/zones.tftest.hcl": ['mock_provider "aws" {}\n', ...times(n, mockedRun)].join("\n"),
  ...main(
    'variable "zones" {\n  type = number\n}\n',
    resource("aws_vpc", "main", 'cidr_block = "10.0.0.0/16"'),
    resource(
      "aws_subnet",
      "zone",
      "count = var.zones",
      "vpc_id = aws_vpc.main.id",
      "cidr_block = cidrsubnet(aws_vpc.main.cidr_block, 8, count.index)",
    ),
  ),
});

// terraform-aws-modules' vpc, read from a bare clone: three tiers in three zones behind one NAT gateway.
function vpc() {
  const clone = join(process.env.SNAPSHOTS, "terraform-aws-modules+terraform-aws-vpc/repo");
  const git = (...args) => execFileSync("git", [`--git-dir=${clone}`, ...args], { encoding: "utf8" });
  const names = git("ls-tree", "--name-only", "v6.6.0")
    .split("\n")
    .filter((name) => name.endsWith(".tf"));
  const tier = (name, first) =>
    `  ${name}_subnets = [for i in range(3) : cidrsubnet("10.20.0.0/16", 8, ${first} + i)]\n`;
  const call = `module "vpc" {
  source = "./vpc"
  name   = "shop"
  cidr   = "10.20.0.0/16"
  azs    = ["us-east-1a", "us-east-1b", "us-east-1c"]
${tier("public", 0)}${tier("private", 10)}${tier("database", 20)}  enable_nat_gateway = true
  single_nat_gateway = true
  manage_default_network_acl = false
}
`;
  return {
    ...Object.fromEntries(names.map((name) => [`vpc/${name}`, git("show", `v6.6.0:${name}`)])),
    ...main(call, digest("module.vpc.private_subnets_cidr_blocks")),
  };
}

const BLOCKS_PER_FILE = 50;
const blockFile = (file) => times(BLOCKS_PER_FILE, (i) => block(file * BLOCKS_PER_FILE + i)).join("\n");
const largeModule = (n) => Object.fromEntries(times(n, (file) => [`part${file}.tf`, blockFile(file)]));

// Every tenth file is badly formatted, in its last line only.
const tree = (n) =>
  Object.fromEntries(
    times(n, (file) => [
      `stack${file % 40}/module${file}/main.tf`,
      `${service}\n${blockFile(file)}\nlocals { last${file % 10 ? " = " : "="}true }\n`,
    ]),
  );

// Build artifacts of n MiB in all: each one's share of that, and the function that hashes it.
const ARTIFACTS = [
  [1 / 4, "filesha256"],
  [1 / 4, "filemd5"],
  [1 / 8, "filebase64sha256"],
  [1 / 8, "filesha1"],
  [1 / 16, "filesha512"],
  [1 / 16, "filebase64sha512"],
  [1 / 16, "filesha256"],
  [1 / 16, "filemd5"],
];

// A cipher's stream gives the same incompressible bytes in every run. They are flushed, so no run pays for that.
function writeArtifacts(n, root) {
  const noise = createCipheriv("aes-128-ctr", Buffer.alloc(16), Buffer.alloc(16));
  for (const [i, [share]] of ARTIFACTS.entries())
    writeFileSync(join(root, `artifact${i}.zip`), noise.update(Buffer.alloc(n * share * 2 ** 20)), { flush: true });
}

const hashes = () =>
  main(
    ...ARTIFACTS.map(([, hash], i) => data(`upload${i}`, `input = ${hash}("\${path.module}/../artifact${i}.zip")`)),
    digest(`[${ARTIFACTS.map((_, i) => `terraform_data.upload${i}.input`).join(", ")}]`),
  );

const awsPlan = { size: 30, action: "plan", files: aws, expect: (n) => ({ create: n + 1 }) };
const estate = {
  size: 7,
  setUp: (_n, root) => installProvider(root),
  env: (directory) => mirrorIn(dirname(directory)),
  files: estateFiles,
};

export const workloads = {
  startup: { size: 1, action: "plan", files: wide, expect: (n) => ({ create: n }) },
  wide: { size: 1000, action: "plan", files: wide, expect: (n) => ({ create: n }) },
  chained: { size: 600, action: "plan", files: chained, expect: (n) => ({ create: 3 * n }) },
  modules: { size: 400, action: "plan", files: modules, expect: (n) => ({ create: 6 * n }) },
  "many-blocks": { size: 300, action: "plan", files: manyBlocks, expect: (n) => ({ create: LAYERS * n }) },
  replan: { size: 1000, action: "plan", seeded: true, files: wide, expect: (n) => ({ "no-op": n }) },
  apply: { size: 600, action: "apply", files: wide, expect: (n) => ({ resources: n }) },
  destroy: { size: 600, action: "destroy", seeded: true, files: wide, expect: () => ({ resources: 0 }) },
  expressions: { size: 10000, action: "plan", files: expressions, expect: () => ({}) },
  provider: { size: 600, action: "plan", files: provider, expect: (n) => ({ create: 2 * n }) },
  flat: { size: 1000, action: "plan", files: flat, expect: (n) => ({ create: n }) },
  aws: awsPlan,
  "aws-cold": { ...awsPlan, env: () => ({ TERRACE_CACHE: "off" }) },
  "aws-ci": { ...awsPlan, timesInit: true, env: (directory) => ({ XDG_CACHE_HOME: `${directory}.cache` }) },
  hash: {
    size: 1024,
    action: "plan",
    setUp: writeArtifacts,
    files: hashes,
    expect: () => ({ create: ARTIFACTS.length }),
  },
  "api-refresh": {
    ...estate,
    action: "plan",
    seeded: true,
    bound: (n) => orderedTime("read", n),
    expect: (n) => ({ "no-op": estateObjects(n).size }),
  },
  "api-apply": {
    ...estate,
    action: "apply",
    bound: (n) => orderedTime("create", n),
    expect: (n) => ({ resources: estateObjects(n).size }),
  },
  // A destroy reads every object, in any order, before it deletes any.
  "api-destroy": {
    ...estate,
    size: 4,
    action: "destroy",
    seeded: true,
    bound: (n) => busyTime("read", n) + orderedTime("delete", n),
    expect: () => ({ resources: 0 }),
  },
  test: { size: 30, action: "test", files: mocked, expect: (n) => ({ passed: n }) },
  vpc: {
    size: 1,
    action: "plan",
    seeded: true,
    needs: ["SNAPSHOTS", "MOTO_URL"],
    files: vpc,
    expect: () => ({ "no-op": 29 }),
  },
  validate: { size: 200, action: "validate", files: largeModule, expect: () => ({ errors: 0, errorsOnceBroken: 1 }) },
  fmt: { size: 1500, action: "fmt", files: tree, expect: (n) => ({ unformatted: Math.ceil(n / 10) }) },
};

export function generate(name, n, directory) {
  for (const [path, text] of Object.entries(workloads[name].files(n))) {
    mkdirSync(dirname(join(directory, path)), { recursive: true });
    writeFileSync(join(directory, path), text);
  }
}
