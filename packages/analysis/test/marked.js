import { inProcessPool } from "@terrace/providers";
import { defineBlock } from "@terrace/schema";
import { Type } from "@terrace/values";
import { filesInMemory, Workspace } from "../src/index.ts";

/** A workspace of files, one of which has `‸` where the cursor is. */
export function marked(given, options = {}) {
  const files = typeof given === "string" ? { "main.tf": given } : given;
  const [path, text] = Object.entries(files).find(([, text]) => text.includes("‸")) ?? Object.entries(files)[0];
  const plain = { ...files, [path]: text.replace("‸", "") };
  const workspace = new Workspace({ files: filesInMemory(plain), ...options });
  return { workspace, path, offset: text.indexOf("‸"), files: plain };
}

const string = { type: Type.string, optional: true };
const rule = defineBlock({ port: { type: Type.number, required: true }, token: { ...string, sensitive: true } });
const types = {
  cloud_db: defineBlock(
    {
      name: { type: Type.string, required: true, description: "What it is *called*." },
      password: { ...string, sensitive: true },
      old: { ...string, deprecated: true },
      id: { type: Type.string, computed: true },
    },
    { rule: { nesting: "list", block: rule }, limits: { nesting: "single", block: defineBlock({ size: string }) } },
  ),
};

/** Options for a workspace with the provider `cloud`, which notes its calls and objects to the name "taken". */
export function withCloud() {
  const calls = [];
  const schema = {
    provider: defineBlock({ region: string, key: { ...string, sensitive: true } }),
    resource: (mode, type) => (mode === "managed" && types[type] ? { version: 0, block: types[type] } : undefined),
    resourceTypes: (mode) => (mode === "managed" ? Object.keys(types) : []),
    actions: () => new Map([["cloud_restart", defineBlock({ force: string })]]),
    functions: new Map([["zone", { parameters: [{ name: "of", type: Type.string }], returns: Type.string }]]),
  };
  const answer = (method, ...given) => {
    calls.push(method);
    const isTaken = given[2]?.entries.get("name").value === "taken";
    return { diagnostics: isTaken ? [{ severity: "error", summary: "Name taken", detail: "", path: ["name"] }] : [] };
  };
  const provider = new Proxy(
    {},
    { get: (_, method) => (method === "then" ? undefined : async (...given) => answer(method, ...given)) },
  );
  const providers = inProcessPool(new Map([["registry.terraform.io/hashicorp/cloud", { schema, provider }]]));
  return { calls, installation: () => ({ providers }) };
}
