import { readFileSync } from "node:fs";
import { type Backend, type BackendKind, backendKind } from "@terrace/backends";
import { didYouMean } from "@terrace/diagnostics";
import { type Body, decodeSource, overlayBodies, parse } from "@terrace/parser";
import { quoteString, Type, typesEqual } from "@terrace/values";
import { lockFlags } from "../arguments/common-flags.ts";
import { type FlagValues, flag } from "../arguments/flags.ts";
import type { Context } from "../command.ts";
import { failure, stopOnErrors } from "../failure.ts";
import { evaluateSettings, openBackend, sameBackend, settingsText } from "./backend.ts";
import { type BackendRecord, hashOfBlock, readBackendRecord, writeBackendRecord } from "./backend-record.ts";
import type { Project } from "./configuration.ts";
import { migrateStates } from "./migrate-state.ts";
import { currentWorkspace } from "./workspace.ts";

/** The flags of `init` that concern the backend. */
export const backendFlags = {
  "backend-config": flag.list("FILE|KEY=VALUE", "Add to the backend block's settings. May be repeated."),
  reconfigure: flag.switch("Use the configured backend as it is, and leave the earlier one's state behind."),
  "migrate-state": flag.switch("Copy the state from the earlier backend to the configured one."),
  "force-copy": flag.switch("The same as -migrate-state, without asking."),
  ...lockFlags,
};

type BackendFlags = FlagValues<typeof backendFlags>;

/** Records the configured backend for later commands, first copying the state if it moves, and opens it. */
export async function initialiseBackend(context: Context, project: Project, flags: BackendFlags): Promise<Backend> {
  const migrate = flags["migrate-state"] || flags["force-copy"];
  if (migrate && flags.reconfigure)
    throw failure("Invalid command line", "Use -migrate-state or -reconfigure, not both.");
  const previous = flags.reconfigure ? undefined : readBackendRecord(context);
  const next = configuredRecord(context, project, flags["backend-config"], previous);
  const backend = await openBackend(next);
  if (!flags.reconfigure && !sameBackend(previous, next)) {
    if (previous && !migrate) {
      throw failure(
        "Backend configuration changed",
        'Run "terrace init -migrate-state" to copy the state to the new place, or "terrace init -reconfigure" to leave it behind.',
      );
    }
    await migrateStates(context, flags, { from: await openBackend(previous), to: backend, clear: !previous });
  }
  // A backend that cannot be reached is not recorded, so that the next init may correct its settings.
  if (next && next !== previous) await backend.store(currentWorkspace(context)).read();
  writeBackendRecord(context, next);
  return backend;
}

function configuredRecord(
  context: Context,
  project: Project,
  additions: readonly string[],
  previous: BackendRecord | undefined,
): BackendRecord | undefined {
  const block = project.tree.module.backend;
  if (!block) {
    if (additions.length === 0) return undefined;
    throw failure("Missing backend configuration", "-backend-config adds to a backend block, and there is none.");
  }
  const kind = backendKind(block.type, block.range);
  const hash = hashOfBlock(block.type, evaluateSettings(context, project, kind, block.body));
  // Settings given to an earlier init still hold.
  if (additions.length === 0 && previous?.type === block.type && previous.hash === hash) return previous;
  const body = additions.reduce(
    (base, addition) => overlayBodies(base, readAddition(context, kind, addition)),
    block.body,
  );
  return { type: block.type, hash, settings: settingsText(evaluateSettings(context, project, kind, body)) };
}

function readAddition({ view }: Context, { schema }: BackendKind, addition: string): Body {
  const [, name, text] = /^([^=]*)=(.*)$/s.exec(addition) ?? [];
  let source = { name: addition, text: "" };
  if (name !== undefined && text !== undefined) {
    const type = schema.attributes.get(name.trim())?.type;
    if (!type) {
      const advice = didYouMean(name, schema.attributes.keys());
      throw failure("Invalid backend configuration argument", `This backend has no setting "${name}".${advice}`);
    }
    const simple = [Type.string, Type.number, Type.bool].some((primitive) => typesEqual(primitive, type));
    source = { name: `-backend-config=${name}`, text: `${name} = ${simple ? quoteString(text) : text}\n` };
  } else if (addition !== "") {
    const decoded = decodeSource(readFileSync(addition), addition);
    stopOnErrors(decoded.diagnostics);
    source = decoded.file;
  }
  // These settings are often credentials.
  const { conceals } = view;
  view.conceals = (lines) => lines.file.name === source.name || conceals(lines);
  const { body, diagnostics } = parse(source.text, source.name);
  stopOnErrors(diagnostics);
  return body;
}
