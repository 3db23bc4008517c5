import { posix } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { digest } from "@terrace/system";
import { holderOf } from "../../lock.ts";
import type { Remote, Storage } from "../../storage.ts";
import { DEFAULT_WORKSPACE } from "../../workspace.ts";
import { invalidSettings, type Settings } from "../settings.ts";
import { Bucket, isNamed } from "./bucket.ts";
import { clientsFor } from "./clients.ts";
import { releaseAll, takeAll } from "./locks.ts";
import { Table } from "./table.ts";

const DEFAULT_PREFIX = "env:";
/** Another run may be between writing a state and writing its digest. */
const DIGEST_WAITS_MS = [200, 800, 2000];

const md5 = (content: Buffer): string => digest("md5", content).toString("hex");

function storageAt(bucket: Bucket, key: string, table: Table | undefined, usesLockFile: boolean): Storage {
  const path = `${bucket.name}/${key}`;
  const slots = [...(usesLockFile ? [bucket.lockOf(key)] : []), ...(table ? [table.lockOf(path)] : [])];
  return {
    path,
    locking: slots.length > 0 ? "stored" : "none",

    async get(checked) {
      if (!checked || !table) return bucket.get(key);
      for (let round = 0; ; round++) {
        // A role that only reads the state need not be allowed the table.
        const [content, expected] = await Promise.all([bucket.get(key), table.digest(path).catch(() => undefined)]);
        if (!expected || (content && md5(content) === expected)) return content;
        if (round === DIGEST_WAITS_MS.length) {
          const remedy = content ? `set its Digest to ${md5(content)}` : "delete that item";
          throw new Error(
            `it does not match the item "${path}-md5" in the table ${table.name}. If what is in S3 is right, ${remedy}`,
          );
        }
        await sleep(DIGEST_WAITS_MS[round]);
      }
    },

    async put(content) {
      await bucket.put(key, content);
      await table?.setDigest(path, md5(content));
    },

    async delete() {
      await bucket.delete(key);
      await table?.setDigest(path, undefined);
    },

    tryLock: (info) => takeAll(slots, info),
    holds: async ({ ID }) =>
      (await Promise.all(slots.map((slot) => slot.read()))).every((text) => holderOf(text).ID === ID),
    unlock: ({ ID }) => releaseAll(slots, ID),
  };
}

/** The default workspace's state is at `key`, and another's at `workspace_key_prefix/NAME/key`. */
export async function s3Remote(settings: Settings): Promise<Remote> {
  const key = settings.required("key");
  const prefix = settings.has("workspace_key_prefix") ? (settings.text("workspace_key_prefix") ?? "") : DEFAULT_PREFIX;
  for (const [name, text] of Object.entries({ key, workspace_key_prefix: prefix })) {
    if (!/^\/|\/$|\/\//.test(text)) continue;
    throw invalidSettings(`The setting "${name}" must not start or end with "/", or hold "//".`);
  }
  const climbs = posix.normalize(key).split("/")[0] === "..";
  const { s3, dynamo, server } = await clientsFor(settings);
  const bucket = new Bucket(s3, settings);
  const table = dynamo && new Table(dynamo, settings.required("dynamodb_table"));
  // As in Terraform, a "." part is in the name of the default workspace's object, and in no other's.
  function keyOf(workspace: string): string {
    if (workspace === DEFAULT_WORKSPACE) return key;
    if (!climbs) return posix.join(prefix, workspace, key);
    throw invalidSettings(
      'The setting "key" leads out of a workspace\'s folder with "..", so workspaces would share a state.',
    );
  }

  return {
    server,
    storage: (workspace) => storageAt(bucket, keyOf(workspace), table, settings.flag("use_lockfile") === true),
    async list() {
      if (climbs) return [];
      const start = posix.join(prefix, "-").slice(0, -1);
      // A role that is allowed one state alone need not be allowed to look for others.
      const keys = await bucket.keys(start).catch((thrown) => {
        if (prefix === DEFAULT_PREFIX && isNamed(thrown, "AccessDenied")) return [];
        throw thrown;
      });
      return keys.flatMap((found) => {
        const [name = ""] = found.slice(start.length).split("/");
        return name && keyOf(name) === found ? [name] : [];
      });
    },
  };
}
