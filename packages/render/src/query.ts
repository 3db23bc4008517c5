// How a query is told of: as a table for a person, and in Terraform's stream of JSON events.
import type { StreamEvent } from "./stream.ts";
import { printable } from "./style.ts";

// These are the parts of `@terrace/project`'s events and results that are shown.

interface Found {
  readonly displayName: string;
  readonly identity: unknown;
  readonly identityVersion: number;
  readonly object: unknown;
  readonly generated: { readonly resource: string; readonly import: string } | undefined;
}

type Progress = { readonly address: string; readonly resourceType: string } & (
  | { readonly type: "list_start"; readonly config: unknown }
  | { readonly type: "list_resource_found"; readonly found: Found }
  | { readonly type: "list_complete"; readonly total: number }
);

const setMembers = (object: unknown): [string, unknown][] =>
  Object.entries(object ?? {}).filter(([, value]) => value !== null);

export function queryEvent(event: Progress): StreamEvent {
  const { type, address, resourceType } = event;
  const told = (text: string, fields: object): StreamEvent => [
    `${address}: ${text}`,
    { [type]: { address, resource_type: resourceType, ...fields }, type },
  ];
  if (event.type === "list_complete") return told("List complete", { total: event.total });
  if (event.type === "list_start")
    return told("Starting query...", { input_config: setMembers(event.config).length > 0 ? event.config : undefined });
  const { displayName, identity, identityVersion, object, generated } = event.found;
  return told("Result found", {
    display_name: displayName,
    identity,
    identity_version: identityVersion,
    resource_object: object,
    config: generated?.resource,
    import_config: generated?.import,
  });
}

const cell = (text: string): string => printable(text).replaceAll("\n", "\\n");

/** A line for each object that one search found: the search's address, the object's identity and its name. */
export function renderFound(address: string, found: readonly Found[]): string {
  const identities = found.map(({ identity }) =>
    cell(
      setMembers(identity)
        .map(([name, value]) => `${name}=${value}`)
        .join(),
    ),
  );
  const width = identities.reduce((most, { length }) => Math.max(most, length), 0);
  return found
    .map(({ displayName }, at) => `${cell(address)}   ${identities[at]?.padEnd(width)}   ${cell(displayName)}\n`)
    .join("");
}
