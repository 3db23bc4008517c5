import { DiagnosticError, error } from "@terrace/diagnostics";
import type { Remote, Storage } from "../../storage.ts";
import { invalidSettings, type Settings } from "../settings.ts";
import { collectionsIn } from "./api.ts";
import { connectionOf } from "./connection.ts";
import { LeaseLock } from "./lease.ts";
import { StateSecrets } from "./secrets.ts";

const OWN_LABELS = ["tfstate", "tfstateSecretSuffix", "tfstateWorkspace"];
const NAME_RULE = "up to 63 lower-case letters, digits, hyphens and dots, with a letter or a digit at each end";

/** Whether it can be both a label's value and part of an object's name. */
const isName = (text: string): boolean =>
  text.length <= 63 && text.split(".").every((part) => /^[a-z\d]([a-z\d-]*[a-z\d])?$/.test(part));

/** States as Secrets named `tfstate-WORKSPACE-SUFFIX`, each with a Lease as its lock. */
export async function kubernetesRemote(settings: Settings): Promise<Remote> {
  const suffix = settings.required("secret_suffix");
  const namespace = settings.text("namespace", "KUBE_NAMESPACE") ?? "default";
  for (const [name, value] of Object.entries({ secret_suffix: suffix, namespace }))
    if (!isName(value)) throw invalidSettings(`The setting "${name}" must be ${NAME_RULE}.`);
  if (/(^|-)\d+$/.test(suffix))
    throw invalidSettings(
      'The setting "secret_suffix" may not be a number or end in "-NUMBER", as the parts of a large state do.',
    );
  const added = Object.fromEntries(settings.pairs("labels"));
  const reserved = OWN_LABELS.find((name) => name in added);
  if (reserved) throw invalidSettings(`The setting "labels" may not have "${reserved}", by which states are found.`);
  const connection = await connectionOf(settings);
  const { secrets, leases } = collectionsIn(settings.surroundings, connection, namespace);
  const taken = new Set<string>();

  function storage(workspace: string): Storage {
    if (!isName(workspace))
      throw new DiagnosticError(
        error("Invalid workspace name", `In Kubernetes, a workspace's name must be ${NAME_RULE}.`),
      );
    const name = `tfstate-${workspace}-${suffix}`;
    const labels = {
      "app.kubernetes.io/managed-by": "terraform",
      ...added,
      tfstate: "true",
      tfstateSecretSuffix: suffix,
      tfstateWorkspace: workspace,
    };
    const [state, lock] = [
      new StateSecrets(secrets, name, labels),
      new LeaseLock(leases, `lock-${name}`, labels, taken),
    ];
    return {
      path: `${namespace}/${name}`,
      locking: "stored",
      get: () => state.get(),
      put: (content) => state.put(content),
      delete: () => state.delete().then(() => lock.delete()),
      tryLock: (info) => lock.take(info),
      holds: (info) => lock.holds(info.ID),
      unlock: (info) => lock.release(info.ID),
    };
  }

  return {
    server: `kubernetes ${connection.server.host}${connection.server.pathname}`,
    storage,
    async list() {
      const found = await secrets.list(`tfstate=true,tfstateSecretSuffix=${suffix}`, true);
      return [...new Set(found.flatMap(({ metadata }) => metadata.labels?.tfstateWorkspace ?? []))];
    },
  };
}
