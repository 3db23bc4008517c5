import { DiagnosticError, error } from "@terrace/diagnostics";
import { LONGEST_STRING } from "@terrace/diagnostics/internal";
import { decodeState } from "@terrace/state";
import { bytesOf, stateTexts } from "@terrace/state/internal";
import { jsonTexts } from "../json-texts.ts";
import type { Plan } from "../plan.ts";
import { checksum } from "./checksum.ts";
import { fromDocument, toDocument } from "./document.ts";

/** A plan with all else that its apply needs, so that later edits in the working directory change nothing. */
export interface SavedPlan {
  readonly plan: Plan;
  /** The text of every configuration file, by name. */
  readonly files: ReadonlyMap<string, string>;
  /** Where each module was, by its path, such as `a.b`. */
  readonly modules: ReadonlyMap<string, { readonly directory: string; readonly version?: string | undefined }>;
  readonly workspace: string;
  /** The settings are JSON text. Absent if no backend is configured. */
  readonly backend?: { readonly type: string; readonly settings: string } | undefined;
  /** As the lock file had them, by address. */
  readonly providers: ReadonlyMap<string, { readonly version: string; readonly hashes: readonly string[] }>;
  /**
   * A hash of the state, if the plan was made from one that a journal added to. Its serial was then never stored, and
   * another program may have given the same one to another state.
   */
  readonly unstoredState?: string | undefined;
}

const MAGIC = "terrace-plan ";
/** A plan with invocations has a version of its own, so that a release that would pass over them refuses the file. */
const VERSIONS = { plain: "1", withInvocations: "2" };
const ZIP_MAGIC = "PK\x03\x04";
const LINE_FEED = 10;

const startOf = (bytes: Uint8Array, length: number): string => String.fromCharCode(...bytes.subarray(0, length));
const headerLine = ({ invocations }: Plan, sum: string): string =>
  `${MAGIC}${invocations?.length ? VERSIONS.withInvocations : VERSIONS.plain} ${sum}\n`;

/** Whether a file is some program's plan, and so not a state. */
export const isPlanFile = (bytes: Uint8Array): boolean =>
  [MAGIC, ZIP_MAGIC].some((magic) => startOf(bytes, magic.length) === magic);

function* fileTexts(header: string, body: object, { priorState }: Plan): Generator<string> {
  yield header;
  let length = 0;
  for (const text of jsonTexts(body, JSON.stringify)) {
    length += text.length;
    // The body is read as one string.
    if (length > LONGEST_STRING) {
      const detail =
        "Its changes are past the limit of 512 MiB. Apply it without saving it, or plan a part with -target.";
      throw new DiagnosticError(error("The plan is too large to save", detail));
    }
    yield text;
  }
  yield "\n";
  yield* stateTexts(priorState);
}

/** Writes a line with the format's version and a checksum of the rest, a line of JSON, and the prior state. */
export function encodePlan({
  plan,
  files,
  modules,
  workspace,
  backend,
  providers,
  unstoredState,
}: SavedPlan): Uint8Array {
  const body = {
    workspace,
    backend,
    unstoredState,
    providers: [...providers].map(([address, { version, hashes }]) => [address, { version, hashes }]),
    modules: [...modules],
    files: [...files],
    document: toDocument(plan),
  };
  const blank = headerLine(plan, "00000000");
  const bytes = bytesOf(fileTexts(blank, body, plan));
  bytes.set(new TextEncoder().encode(headerLine(plan, checksum(bytes.subarray(blank.length)))));
  return bytes;
}

/** Reads a saved plan. Throws a `DiagnosticError` if it is damaged, or of another program or version. */
export function decodePlan(bytes: Uint8Array, filename: string): SavedPlan {
  const refuse = (problem: string) =>
    new DiagnosticError(
      error("Failed to load the plan file", `${filename} ${problem}. Make a new one with "terrace plan -out".`),
    );
  const start = startOf(bytes, 64);
  if (start.startsWith(ZIP_MAGIC))
    throw refuse("looks like a plan of Terraform or OpenTofu, which Terrace cannot read");
  if (!start.startsWith(MAGIC)) throw refuse("is not a saved plan");
  const [header, version = "", sum] = /^\S+ (\d+) (\w+)\n/.exec(start) ?? [];
  if (header && !Object.values(VERSIONS).includes(version)) {
    throw refuse(
      `has format version ${version}, and this Terrace reads versions ${Object.values(VERSIONS).join(" and ")}`,
    );
  }
  if (!header || sum !== checksum(bytes.subarray(header.length))) throw refuse("is damaged or cut short");
  try {
    const end = bytes.indexOf(LINE_FEED, header.length);
    const { workspace, backend, providers, modules, files, document, unstoredState } = JSON.parse(
      new TextDecoder().decode(bytes.subarray(header.length, end)),
    );
    const plan = fromDocument(document, decodeState(bytes.subarray(end), filename));
    return {
      plan,
      workspace,
      backend,
      unstoredState,
      providers: new Map(providers),
      modules: new Map(modules),
      files: new Map(files),
    };
  } catch {
    throw refuse("does not hold a plan that Terrace can read");
  }
}
