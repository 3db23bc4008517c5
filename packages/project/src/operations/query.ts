import { warning } from "@terrace/diagnostics";
import { type FoundObject, query as runQuery, type Search, type SearchResult } from "@terrace/engine";
import { masked } from "@terrace/engine/internal";
import type { Session } from "../call/session.ts";
import { readWithQueries } from "../configuration/queries.ts";
import type { QueryOptions } from "../options.ts";
import type { FoundResource, Outcome, QueryResult } from "../results.ts";
import { refuseExistingFile, writeGenerated } from "./generated-file.ts";
import { withLockedProject } from "./locked.ts";

const describe = ({ displayName, identity, identityVersion, value, generated }: FoundObject): FoundResource => ({
  displayName,
  identity: masked(identity).value,
  identityVersion,
  object: value && masked(value).value,
  generated: generated && { ...generated },
});

export async function query(session: Session, options: QueryOptions): Promise<Omit<QueryResult, keyof Outcome>> {
  const { generateConfigOut: path } = options;
  if (path) refuseExistingFile(session, path);
  const onSearch = ({ address, type: resourceType, config }: Search): void =>
    session.emit({ type: "list_start", address, resourceType, config: masked(config).value });
  function onResult({ address, type: resourceType, objects }: SearchResult): void {
    for (const object of objects)
      session.emit({ type: "list_resource_found", address, resourceType, found: describe(object) });
    session.emit({ type: "list_complete", address, resourceType, total: objects.length });
  }

  const generateConfig = Boolean(options.generateConfig || path);
  const { results, diagnostics } = await withLockedProject(
    session,
    { lock: false },
    "query",
    ({ environment, state, inputs }) => runQuery(environment, { state, inputs, generateConfig, onSearch, onResult }),
    readWithQueries,
  );
  session.stopIfInterrupted("The query was interrupted.");
  session.report(diagnostics);
  const empty = results.filter(({ objects }) => objects.length === 0).map(({ address }) => address);
  if (empty.length > 0)
    session.report([warning("A list found nothing", `There are no results for ${empty.join(", ")}.`)]);

  const generated = results.flatMap(({ objects }) => objects.flatMap((object) => object.generated ?? []));
  if (path)
    writeGenerated(
      session,
      path,
      generated.flatMap((blocks) => [blocks.resource, blocks.import]),
    );
  return {
    lists: results.map(({ address, type, objects }) => ({ address, resourceType: type, found: objects.map(describe) })),
  };
}
