import type { Remote } from "../../storage.ts";
import { DEFAULT_WORKSPACE } from "../../workspace.ts";
import { serverClient } from "../server.ts";
import { invalidSettings, type Settings } from "../settings.ts";
import { accessOf } from "./access.ts";
import { cloudOf } from "./cloud.ts";
import { Container } from "./container.ts";
import { flagOf } from "./identity.ts";
import { BlobStorage, type Blobs } from "./storage.ts";

/** States as blobs of Azure Storage: the default workspace at `key`, and another at `KEYenv:NAME`. */
export function azurermRemote(settings: Settings): Remote {
  const [account, name, key] = [
    settings.required("storage_account_name"),
    settings.required("container_name"),
    settings.required("key"),
  ];
  // It becomes part of the host that credentials are sent to.
  if (!/^[a-z\d]+$/.test(account))
    throw invalidSettings('The setting "storage_account_name" must be lower-case letters and digits.');
  if (settings.text("endpoint"))
    throw invalidSettings(
      'The setting "endpoint" is not supported. Terraform ignores it: remove it, or use "metadata_host".',
    );
  const client = serverClient(settings.surroundings);
  const [cloud, connect] = [cloudOf(settings, client), accessOf(settings, account, client)];
  const blobs: Blobs = {
    container: new Container(name, client, async () => connect(await cloud.find())),
    path: `${account}/${name}`,
    takesSnapshots: flagOf(settings, "snapshot") ?? false,
    leases: new Map(),
  };
  const prefix = `${key}env:`;
  return {
    server: `azurerm ${cloud.name}`,
    storage: (workspace) => new BlobStorage(blobs, workspace === DEFAULT_WORKSPACE ? key : prefix + workspace),
    list: async () =>
      (await blobs.container.names(prefix))
        .map((blob) => blob.slice(prefix.length))
        .filter((each) => /^[^/]+$/.test(each)),
  };
}
