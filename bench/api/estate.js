// An estate of n regions, each with a network, a cluster and services. One table gives both its configuration and the
// least time that any engine needs for it, so that bound owes nothing to an engine's own graph.
import { SOURCE } from "./install.js";
import { latency } from "./latency.js";

/** Every engine's default. */
const PARALLELISM = 10;

// Each block is [name, count, ...what it uses]. `a` is all of block a, `a[i]` its instance with the same index, and
// `m.a` all of block a in module m of the same region, which arrives through an output and a variable.
const MODULES = {
  network: {
    perRegion: 1,
    blocks: [
      ["vpc", 1],
      ["gateway", 1, "vpc"],
      ["subnet", 6, "vpc"],
      ["address", 3],
      ["nat", 3, "address[i]", "subnet[i]", "gateway"],
      ["table", 3, "vpc"],
      ["route", 3, "table[i]", "nat[i]"],
      ["zone", 1],
    ],
  },
  cluster: {
    perRegion: 1,
    blocks: [
      ["key", 1],
      ["role", 1],
      ["attachment", 3, "role"],
      ["control", 1, "key", "attachment", "network.subnet"],
      ["nodes", 3, "control", "network.route"],
      ["addon", 4, "nodes"],
      ["balancer", 1, "network.subnet"],
      ["listener", 1, "balancer"],
    ],
  },
  service: {
    perRegion: 4,
    blocks: [
      ["logs", 1],
      ["secret", 3],
      ["queue", 2],
      ["role", 1],
      ["policy", 1, "role", "secret", "queue"],
      ["firewall", 1, "network.vpc"],
      ["rule", 4, "firewall"],
      ["database", 1, "firewall", "network.subnet"],
      ["target", 1, "cluster.listener"],
      ["task", 1, "policy", "logs", "database"],
      ["deployment", 1, "task", "target", "cluster.addon"],
      ["alarm", 3, "deployment"],
      ["record", 1, "deployment", "network.zone"],
    ],
  },
};

const times = (n, make) => Array.from({ length: n }, (_, i) => make(i));
const block = (head, ...lines) => `${head} {\n${lines.map((line) => `  ${line}\n`).join("")}}\n`;
const REQUIREMENT = block("terraform", "required_providers {", `  api = { source = "${SOURCE}" }`, "}");

const inputsOf = ({ blocks }) => [
  ...new Set(blocks.flatMap(([, , ...uses]) => uses.filter((use) => use.includes(".")))),
];
const variableFor = (input) => input.replace(".", "_");

function idsOf(use) {
  if (use.includes(".")) return `var.${variableFor(use)}`;
  return use.endsWith("[i]") ? `[api_object.${use.slice(0, -3)}[count.index].id]` : `api_object.${use}[*].id`;
}

function moduleText(name, module) {
  const resources = module.blocks.map(([label, count, ...uses]) =>
    block(
      `resource "api_object" "${label}"`,
      `count = ${count}`,
      `name = "\${var.name}/${label}/\${count.index}"`,
      `uses = concat(${["[]", ...uses.map(idsOf)].join(", ")})`,
    ),
  );
  const variables = ["name", ...inputsOf(module).map(variableFor)].map((variable) => block(`variable "${variable}"`));
  const wanted = [...Object.values(MODULES).flatMap(inputsOf), "service.record"];
  const outputs = module.blocks.flatMap(([label]) =>
    wanted.includes(`${name}.${label}`) ? block(`output "${label}"`, `value = ${idsOf(label)}`) : [],
  );
  return [REQUIREMENT, ...variables, ...resources, ...outputs].join("\n");
}

const callText = (name, module, n) =>
  block(
    `module "${name}"`,
    `source = "./${name}"`,
    `count = ${n * module.perRegion}`,
    `name = "${name}\${count.index}"`,
    ...inputsOf(module).map((input) => {
      const [other, output] = input.split(".");
      return `${variableFor(input)} = module.${other}[floor(count.index / ${module.perRegion})].${output}`;
    }),
  );

export const estateFiles = (n) => ({
  ...Object.fromEntries(Object.entries(MODULES).map(([name, module]) => [`${name}/main.tf`, moduleText(name, module)])),
  "main.tf": [
    ...Object.entries(MODULES).map(([name, module]) => callText(name, module, n)),
    block('output "digest"', "value = sha256(jsonencode(module.service[*].record))"),
  ].join("\n"),
});

/** The names of the objects that each object uses, by its own name. An object comes after those that it uses. */
export function estateObjects(n) {
  const objects = new Map();
  const namesIn = (module, copy, label) => {
    const [, count] = MODULES[module].blocks.find(([other]) => other === label);
    return times(count, (i) => `${module}${copy}/${label}/${i}`);
  };
  for (const [module, { perRegion, blocks }] of Object.entries(MODULES)) {
    for (let copy = 0; copy < n * perRegion; copy++) {
      const named = (use, i) => {
        const [other, output] = use.split(".");
        if (output) return namesIn(other, Math.floor(copy / perRegion), output);
        return use.endsWith("[i]") ? namesIn(module, copy, use.slice(0, -3))[i] : namesIn(module, copy, use);
      };
      for (const [label, , ...uses] of blocks) {
        for (const [i, name] of namesIn(module, copy, label).entries())
          objects.set(
            name,
            uses.flatMap((use) => named(use, i)),
          );
      }
    }
  }
  return objects;
}

/** The seconds that a call for every object takes if no slot is ever idle. */
export const busyTime = (call, n) =>
  [...estateObjects(n).keys()].reduce((total, name) => total + latency(call, name), 0) / PARALLELISM / 1000;

/** The least seconds for a call for every object, in order: the critical path, or `busyTime` if that is longer. */
export function orderedTime(call, n) {
  const ends = new Map();
  let longest = 0;
  for (const [name, uses] of estateObjects(n)) {
    ends.set(name, latency(call, name) + Math.max(0, ...uses.map((used) => ends.get(used))));
    longest = Math.max(longest, ends.get(name));
  }
  return Math.max(longest / 1000, busyTime(call, n));
}
