import {
  formatProviderConfig,
  formatResource,
  formatResourceBlock,
  type ProviderConfig,
  twinProvider,
} from "@terrace/addrs";
import {
  type ActionBlock,
  type Import,
  type ModuleTree,
  modulesOf,
  type ProviderRef,
  type ReferenceSite,
  type ResourceBlock,
  resolveProvider,
} from "@terrace/config";
import { isSupplied, provisioningBodies } from "@terrace/config/internal";
import { type Diagnostic, error } from "@terrace/diagnostics";
import type { ModuleOutline } from "@terrace/graph";
import { staticKey } from "@terrace/parser";
import type { Schemas } from "@terrace/schema";
import { append } from "../grouping.ts";
import {
  type ActionNode,
  type ImportNode,
  inModule,
  type ListNode,
  type ModuleNode,
  type Node,
  type ProviderNode,
  type ResourceNode,
} from "./nodes.ts";
import { unknownConfigType, unknownResourceType } from "./schemas.ts";
import { triggerNodeOf } from "./triggers.ts";
import { UseCollector } from "./uses.ts";

/** Makes a node for each declaration of a module tree, and checks its references on the way. */
export class Outliner {
  readonly resources = new Map<string, ResourceNode>();
  readonly actions = new Map<string, ActionNode>();
  readonly lists: ListNode[] = [];
  readonly imports: ImportNode[] = [];
  readonly #providers = new Map<string, ProviderNode>();
  readonly #resolved = new Map<string, Pick<ResourceNode, "provider" | "providerKey">>();
  readonly #members = new Map<ModuleTree, Node[]>();
  readonly #root: ModuleTree;
  readonly #schemas: Schemas | undefined;
  readonly #collect: UseCollector;

  constructor(root: ModuleTree, schemas: Schemas | undefined) {
    this.#root = root;
    this.#schemas = schemas;
    this.#collect = new UseCollector(schemas);
    const trees = modulesOf(root);
    for (const tree of trees) this.#declareMembers(tree);
    for (const tree of trees) for (const statement of tree.module.imports) this.#declareImport(tree, statement);
  }

  get diagnostics(): Diagnostic[] {
    return this.#collect.diagnostics;
  }

  get findings(): Pick<UseCollector, "faulty" | "latent" | "expressions"> {
    return this.#collect;
  }

  /** Call it last: a provider configuration becomes a member only once something has asked for it. */
  outline(tree: ModuleTree = this.#root): ModuleOutline<Node> {
    const boundary = (kind: ModuleNode["kind"]): ModuleNode => ({
      kind,
      name: tree.call?.name ?? "",
      key: "",
      tree,
      uses: [],
    });
    const expand = boundary("expand");
    if (tree.call && tree.parent) {
      const { repetition, dependsOn, providers = [] } = tree.call;
      const site = { tree: tree.parent };
      this.#collect.expression(expand, site, repetition?.expression);
      this.#collect.dependsOn(expand, site, dependsOn);
      for (const { inParent } of providers)
        this.#collect.expression(expand, { ...site, repetition: repetition?.kind }, inParent.key);
    }
    const children = new Map([...tree.children].map(([name, child]) => [name, this.outline(child)]));
    return { expand, close: boundary("close"), members: this.#members.get(tree) ?? [], children };
  }

  /** The node of a configuration that a state or a plan names, if the configuration is still there. */
  provider(wanted: ProviderConfig): ProviderNode | undefined {
    const tree = wanted.module.reduce<ModuleTree | undefined>((at, name) => at?.children.get(name), this.#root);
    if (!tree) return undefined;
    // OpenTofu's state names the same provider under another host.
    const twin = twinProvider(wanted.provider);
    const isWanted = (address: string): boolean => address === wanted.provider || address === twin;
    const name = formatProviderConfig({ ...wanted, key: undefined });
    const known = this.#providers.get(name);
    if (known) return known;
    const block = [...tree.module.providers.values()].find(
      (one) => isWanted(one.providerAddress) && one.alias === wanted.alias,
    );
    if (!block && (tree.parent || wanted.alias !== undefined)) return undefined;
    const config = { module: wanted.module, provider: block?.providerAddress ?? wanted.provider, alias: wanted.alias };
    const key = formatProviderConfig({ ...config, module: [] });
    const schema = this.#schemas?.get(config.provider);
    const node = this.#add<ProviderNode>({ kind: "provider", name: key, key, tree, uses: [], config, block, schema });
    this.#providers.set(name, node);
    if (block) {
      this.#providers.set(formatProviderConfig(config), node);
      this.#collect.expression(node, { tree }, block.forEach);
      if (!isSupplied(block))
        this.#collect.body(node, { tree, repetition: block.forEach && "for_each" }, block.body, schema?.provider);
    }
    return node;
  }

  /** The node of the configuration that a `provider` argument means, and the expression for its instance key. */
  providerFor(tree: ModuleTree, reference: ProviderRef): Pick<ResourceNode, "provider" | "providerKey"> {
    const name = `${tree.path.join(".")} ${reference.name} ${reference.alias}`;
    const known = reference.key ? undefined : this.#resolved.get(name);
    if (known) return known;
    const resolved = this.#schemas && resolveProvider(tree, reference);
    if (resolved && "severity" in resolved) this.diagnostics.push(resolved);
    if (!resolved || "severity" in resolved) return { provider: undefined, providerKey: undefined };
    const provided = { provider: this.provider(resolved.address), providerKey: resolved.key };
    if (!reference.key) this.#resolved.set(name, provided);
    return provided;
  }

  #add<T extends Node>(node: T): T {
    append<ModuleTree, Node>(this.#members, node.tree, node);
    return node;
  }

  #declareMembers(tree: ModuleTree): void {
    const { module, call, parent } = tree;
    const site = { tree };
    const collect = this.#collect;
    for (const [name, variable] of module.variables) {
      const named = { name, key: `var.${name}`, tree, variable };
      const node = this.#add({ kind: "variable", ...named, uses: [] });
      if (parent)
        collect.expression(
          node,
          { tree: parent, repetition: call?.repetition?.kind },
          call?.arguments.get(name)?.expression,
        );
      if (variable.validations.length === 0) continue;
      collect.conditions(this.#add({ kind: "validation", ...named, uses: [] }), site, variable.validations);
    }
    for (const [name, local] of module.locals) {
      collect.expression(
        this.#add({ kind: "local", name, key: `local.${name}`, tree, uses: [], local }),
        site,
        local.expression,
      );
    }
    const actions = new Map<string, ActionNode>();
    for (const [key, block] of module.actions ?? []) {
      const node = this.#declareWithConfig<ActionNode>("action", tree, key, block);
      actions.set(key, node);
      this.actions.set(node.address, node);
    }
    for (const [key, block] of module.lists ?? []) {
      const node = this.#declareWithConfig<ListNode>("list", tree, key, block);
      for (const setting of [block.limit, block.includeResource])
        collect.expression(node, { tree, repetition: block.repetition?.kind }, setting);
      this.lists.push(node);
    }
    for (const block of module.resources.values()) {
      const node = this.#declareResource(tree, block);
      if (block.actionTriggers) node.trigger = this.#add(triggerNodeOf(node, actions, collect));
    }
    for (const [name, output] of module.outputs) {
      const node = this.#add({ kind: "output", name, key: `output.${name}`, tree, uses: [], output });
      collect.expression(node, site, output.expression);
      collect.conditions(node, site, output.preconditions);
      collect.dependsOn(node, site, output.dependsOn);
    }
    for (const [name, check] of module.checks) {
      const node = this.#add({ kind: "check", name, key: `check.${name}`, tree, uses: [], check });
      collect.conditions(node, { tree, check: name }, check.asserts);
    }
  }

  #declareResource(tree: ModuleTree, block: ResourceBlock): ResourceNode {
    const name = formatResource(block);
    const address = formatResourceBlock(tree.path, block);
    const providerSchema = this.#schemas?.get(block.providerAddress);
    const schema = providerSchema?.resource(block.mode, block.type);
    if (providerSchema && !schema) this.diagnostics.push(unknownResourceType(block, providerSchema));
    const { provider, providerKey } = this.providerFor(tree, block.provider);
    const node = this.#add<ResourceNode>({
      kind: "resource",
      name,
      key: name,
      tree,
      uses: [],
      address,
      block,
      schema,
      provider,
      providerKey,
      siblings: [],
    });
    this.resources.set(address, node);
    if (node.provider) node.uses.push({ kind: "node", node: node.provider, reason: "uses", range: block.range });

    const collect = this.#collect;
    const site = { tree, check: block.check };
    const inInstance = { tree, check: block.check, repetition: block.repetition?.kind };
    const withSelf = { tree, check: block.check, repetition: block.repetition?.kind, hasSelf: true };
    collect.expression(node, site, block.repetition?.expression);
    collect.expression(node, site, block.preventDestroy);
    collect.dependsOn(node, site, block.dependsOn);
    collect.body(node, inInstance, block.body, schema?.block);
    collect.expression(node, inInstance, block.provider.key);
    collect.references(node, inInstance, block.replaceTriggeredBy);
    collect.conditions(node, inInstance, block.preconditions);
    collect.conditions(node, withSelf, block.postconditions);
    this.#provisioners(node, withSelf);
    const meta = tree.module.providerMeta.get(block.provider.name);
    if (meta && providerSchema?.providerMeta) collect.body(node, site, meta.body, providerSchema.providerMeta);
    return node;
  }

  #declareWithConfig<N extends ActionNode | ListNode>(
    kind: N["kind"],
    tree: ModuleTree,
    key: string,
    block: ActionBlock,
  ): N {
    const providerSchema = this.#schemas?.get(block.providerAddress);
    const offered = kind === "action" ? providerSchema?.actions?.() : providerSchema?.listResources?.();
    const schema = offered?.get(block.type);
    if (providerSchema && !schema) this.diagnostics.push(unknownConfigType(kind, block, offered?.keys() ?? []));
    const named = { kind, name: key, key, tree, address: inModule(tree, key), uses: [] as N["uses"] };
    const node = this.#add({ ...named, block, schema, ...this.providerFor(tree, block.provider) } as N);
    if (node.provider) node.uses.push({ kind: "node", node: node.provider, reason: "uses", range: block.range });
    const inInstance = { tree, repetition: block.repetition?.kind };
    this.#collect.expression(node, { tree }, block.repetition?.expression);
    this.#collect.expression(node, inInstance, block.provider.key);
    this.#collect.body(node, inInstance, block.body, schema);
    return node;
  }

  #provisioners(node: ResourceNode, withSelf: ReferenceSite): void {
    const { provisioners, connection } = node.block;
    if (provisioners.length === 0 && !connection) return;
    const site = { ...withSelf, inProvisioner: true };
    for (const { body, schema } of provisioningBodies(node.block)) this.#collect.body(node, site, body, schema);
    if (connection && provisioners.length === 0) this.#collect.unusedBody(node, site, connection.body);
  }

  #declareImport(tree: ModuleTree, statement: Import): void {
    const targetBlock = formatResourceBlock([...tree.path, ...statement.block.module], statement.block.resource);
    const name = `import[${this.imports.length}]`;
    const key = `the import to ${targetBlock}`;
    const node = this.#add<ImportNode>({ kind: "import", name, key, tree, uses: [], statement, targetBlock });
    this.imports.push(node);

    const site: ReferenceSite = { tree, repetition: statement.forEach && "for_each" };
    this.#collect.expression(node, { tree }, statement.forEach);
    this.#collect.expression(node, site, statement.id);
    this.#collect.expression(node, site, statement.identity);
    for (const step of statement.to.steps) {
      if (step.kind === "index" && staticKey(step) === undefined) this.#collect.expression(node, site, step.key);
    }
    const target = this.resources.get(targetBlock);
    const own = node.uses.find((use) => use.kind === "resource" && target?.tree === tree && use.name === target.key);
    if (own)
      this.diagnostics.push(
        error("Invalid import id argument", "An import cannot use the resource that it imports to.", own.range),
      );
    else target?.uses.push({ kind: "node", node, reason: "waits for", range: statement.range });
  }
}
