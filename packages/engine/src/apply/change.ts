import { hasErrors } from "@terrace/diagnostics";
import type { ResourceChange } from "@terrace/plan";
import type { ProviderObject } from "@terrace/providers";
import { checkCompatible } from "@terrace/schema";
import type { StoredObject } from "@terrace/state";
import { identical, isWhollyKnown, unmarkDeep, type Value } from "@terrace/values";
import { evaluateArguments, validateArguments } from "../resources/arguments.ts";
import { listBreaches, type Proposal, type ResourceClient } from "../resources/client.ts";
import { connect } from "../resources/connect.ts";
import { sameSensitivity } from "../resources/decide.ts";
import { toStored, UNTRACKED, withObject } from "../resources/objects.ts";
import { provision } from "../resources/provisioners/provision.ts";
import { asAdvice, readData } from "../resources/read-data.ts";
import { sharingWith } from "../resources/sharing.ts";
import { checkPostconditions, checkPreconditions, finish, type Site } from "../resources/sites.ts";
import type { Applier } from "./applier.ts";

interface Job {
  readonly applier: Applier;
  readonly site: Site;
  readonly change: ResourceChange;
  readonly client: ResourceClient;
  readonly config: Value;
}

async function knownArguments(site: Site, client: ResourceClient): Promise<Value> {
  const config = await evaluateArguments(site);
  if (isWhollyKnown(config)) return config;
  const detail = `An argument of ${site.name} is still unknown. It may need an instance that this plan leaves out.`;
  return site.scope.run.report.halt(client.problem("Configuration contains unknown value", detail));
}

/** Plans again now that all is known, and halts unless the result is what the approved plan showed. */
async function finalPlan({ site, change, client, config }: Job, prior: ProviderObject): Promise<Proposal> {
  const final = await client.propose(prior, config);
  const breaches = [
    ...checkCompatible(client.schema.block, unmarkDeep(change.after), unmarkDeep(final.value)),
    ...final.replacePaths.map((path) => ({
      path,
      message: "now needs a replacement, where the plan showed an update",
    })),
  ];
  if (breaches.length > 0) {
    const detail = `${site.name} would now differ from the approved plan, so it was left alone:\n\n${listBreaches(breaches)}\n\nEither an input changed since the plan, or the provider ${client.config.provider} is inconsistent. Plan again.`;
    site.scope.run.report.halt(client.problem("Provider produced inconsistent final plan", detail));
  }
  return final;
}

function bookkeeping({ applier, site, change }: Job, tainted: boolean, previous?: StoredObject) {
  const dependencies = site.scope.run.program.dependenciesOf(site.node);
  const createBeforeDestroy = change.createBeforeDestroy || applier.createFirst.has(site.node.address);
  return { tainted, dependencies, createBeforeDestroy, extra: previous?.extra };
}

async function update(job: Job): Promise<Value | undefined> {
  const { applier, change, client, config } = job;
  const { ledger, run } = applier;
  const stored = ledger.entryOf(change)?.current;
  const prior = { value: change.before, private: stored?.private, identity: change.beforeIdentity };
  const planned = await finalPlan(job, prior);
  // Only the marks changed, or the unknowns came out as they were, so the provider has nothing to do.
  if (identical(prior.value, planned.value)) {
    // As in Terraform, new marks count as an update and nothing at all does not.
    if (sameSensitivity(prior.value, planned.value)) return planned.value;
    const object = toStored(client.schema, { ...prior, value: planned.value }, bookkeeping(job, false, stored));
    const store = () => ledger.set(change, undefined, object).then(() => planned.value);
    return applier.announce(change, "update", undefined, store);
  }
  return applier.announce(change, "update", undefined, async () => {
    await applier.intend(change, "update");
    const { object, diagnostics } = await client.apply(prior.value, planned, config);
    run.report.add(diagnostics);
    // After a failure the object may still rest on what it rested on before.
    const kept = hasErrors(diagnostics) && stored ? stored : bookkeeping(job, false, stored);
    await (object ? ledger.set(change, undefined, toStored(client.schema, object, kept)) : ledger.abandon(change));
    run.report.check(diagnostics);
    return object?.value;
  });
}

function freshKey(taken: ReadonlyMap<string, unknown>): string {
  const key = Math.floor(Math.random() * 2 ** 32)
    .toString(16)
    .padStart(8, "0");
  return taken.has(key) ? freshKey(taken) : key;
}

/** Stores a new object. An old one is set aside in the same step, so a failed create leaves it current. */
function install({ applier, change }: Job, object: StoredObject): Promise<void> {
  let entry = applier.ledger.entryOf(change);
  if (entry?.current) {
    const key = freshKey(entry.deposed);
    applier.deposedKeys.set(change, key);
    entry = withObject(entry, change, key, entry.current);
  }
  return applier.ledger.put(withObject(entry, change, undefined, object));
}

async function create(job: Job): Promise<Value | undefined> {
  const { applier, site, change, client, config } = job;
  const { ledger, run } = applier;
  const planned = await finalPlan(job, client.absent);
  const provisioners = site.node.block.provisioners.filter(({ when }) => when === "create");
  return applier.announce(change, "create", undefined, async () => {
    await applier.intend(change, "create");
    const { object, diagnostics } = await client.apply(client.absent.value, planned, config);
    run.report.add(diagnostics);
    // It stays tainted until its provisioners have run, in case they fail or the process is killed.
    const stored =
      object && toStored(client.schema, object, bookkeeping(job, hasErrors(diagnostics) || provisioners.length > 0));
    await (stored ? install(job, stored) : ledger.abandon(change));
    run.report.check(diagnostics);
    if (object && stored && provisioners.length > 0) {
      finish(site, object.value);
      await provision(site.node.block, "create", site.address, site.scope.withSelf(object.value));
      await ledger.set(change, undefined, { ...stored, tainted: false });
    }
    return object?.value;
  });
}

async function read({ applier, site, change, client, config }: Job): Promise<Value> {
  const value = await readData(site, client, config);
  await applier.ledger.set(change, undefined, toStored(client.schema, { value }, UNTRACKED));
  return value;
}

async function make(applier: Applier, site: Site, change: ResourceChange): Promise<Value> {
  const client = await connect(site);
  const job = { applier, site, change, client, config: sharingWith(change.after, await knownArguments(site, client)) };
  if (change.action === "read") return read(job);
  await validateArguments(site, job.config, client.provider);
  return (await (change.action === "update" ? update(job) : create(job))) ?? change.after;
}

/** Carries out the create, update or read that the plan has for an instance, between its conditions. */
export async function applyChange(applier: Applier, site: Site, change: ResourceChange): Promise<void> {
  const made = await asAdvice(site, async () => {
    await checkPreconditions(site);
    const value = change.action === "no-op" ? change.after : await make(applier, site, change);
    applier.carriedOut.add(change);
    await checkPostconditions(site, value);
    applier.made.add(change);
    return value;
  });
  finish(site, made);
}
