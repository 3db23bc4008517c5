import { formatResourceInstance } from "@terrace/addrs";
import { DiagnosticError, error, messageOf } from "@terrace/diagnostics";
import { parseJson, typeFromJson, valueFromJson } from "@terrace/values";
import { ResourceDecoder } from "./decode-resource.ts";
import { JsonReader } from "./json-reader.ts";
import { textOf } from "./pieces.ts";
import { type CheckResult, type CheckStatus, State, type StoredOutput } from "./state.ts";

/** The version of the state file format that Terrace reads and writes. */
export const FORMAT_VERSION = 4;

/** Reads a state file, whose bytes may be more than a string holds. Throws a `DiagnosticError` if it is damaged or of another format. */
export function decodeState(content: string | Uint8Array, filename: string): State {
  const seen = new Map<string, string>();
  try {
    const reader = typeof content === "string" ? new JsonReader(content) : new JsonReader("", textOf(content));
    const state = readState(reader, seen);
    if (!seen.has("version")) throw new Error('it has no "version"');
    return state;
  } catch (thrown) {
    const version = seen.get("version");
    const refuse = (summary: string, detail: string) =>
      new DiagnosticError(error(summary, `${detail} The file was left as it is.`));
    if (seen.has("encrypted_data")) {
      throw refuse(
        "Unsupported state file format",
        `${filename} is encrypted, and no encryption is set up to read it. Is TF_ENCRYPTION missing?`,
      );
    }
    if (!version || version === String(FORMAT_VERSION)) {
      throw refuse(
        "Invalid state file",
        `Cannot read ${filename} as a state: ${messageOf(thrown).replace(/\.$/, "")}.`,
      );
    }
    const advice = Number(version) < FORMAT_VERSION ? "Terraform 0.13 can upgrade it." : "A newer program wrote it.";
    throw refuse(
      "Unsupported state file format",
      `${filename} has format version ${version}, and Terrace reads version ${FORMAT_VERSION}. ${advice}`,
    );
  }
}

function readState(reader: JsonReader, seen: Map<string, string>): State {
  const state = new State();
  const resources = new ResourceDecoder();
  const readResource = (): void => {
    for (const instance of resources.read(reader)) {
      const before = state.instances.size;
      state.put(instance);
      if (state.instances.size === before) reader.fail(`${formatResourceInstance(instance.address)} is there twice`);
    }
  };
  reader.fields((name) => {
    if (seen.has(name)) reader.fail("a field is there twice");
    seen.set(name, "");
    if (name === "version") {
      const version = reader.count();
      seen.set(name, String(version));
      if (version !== FORMAT_VERSION) reader.fail("the version is unknown");
    } else if (reader.skipNull()) return;
    else if (name === "terraform_version") reader.string();
    else if (name === "serial") state.serial = reader.count();
    else if (name === "lineage") state.lineage = reader.string();
    else if (name === "outputs") reader.fields((output) => state.outputs.set(output, readOutput(reader, output)));
    else if (name === "resources") reader.items(readResource);
    else if (name === "check_results") state.checks = readChecks(reader);
    else state.extra = new Map(state.extra).set(name, reader.raw());
  });
  reader.end();
  return state;
}

function readOutput(reader: JsonReader, name: string): StoredOutput {
  const fields = new Map<string, string>();
  reader.fields((field) => fields.set(field, reader.raw()));
  const take = (field: string): string | undefined => {
    const text = fields.get(field);
    fields.delete(field);
    return text;
  };
  const type = typeFromJson(parseJson(take("type") ?? reader.fail(`the output "${name}" has no type`)));
  const value = valueFromJson(parseJson(take("value") ?? "null"), type);
  const sensitive = take("sensitive") === "true";
  return fields.size > 0 ? { value, sensitive, extra: fields } : { value, sensitive };
}

function readChecks(reader: JsonReader): CheckResult[] {
  const checks: CheckResult[] = [];
  reader.items(() => {
    const { kind, address, status, instances } = readCheck(reader);
    // Results are worked out afresh in each run, so one of a kind from a later version can be let go.
    if (kind === "resource" || kind === "output" || kind === "check" || kind === "var") {
      checks.push({ kind, address, status, instances });
    }
  });
  return checks;
}

/** Reads a block's result or an instance's, which differ only in the fields that they leave out. */
function readCheck(reader: JsonReader, nested = false) {
  const check = {
    kind: "",
    address: "",
    status: "unknown" as CheckStatus,
    problems: [] as string[],
    instances: [] as CheckResult["instances"][number][],
  };
  reader.fields((name) => {
    if (name === "object_kind") check.kind = reader.string();
    else if (name === "config_addr" || name === "object_addr") check.address = reader.string();
    else if (name === "failure_messages") reader.items(() => check.problems.push(reader.string()));
    else if (name === "status") {
      const status = reader.string();
      if (status === "pass" || status === "fail" || status === "error") check.status = status;
    } else if (name === "objects" && !nested) {
      reader.items(() => {
        const { address, status, problems } = readCheck(reader, true);
        check.instances.push({ address, status, problems });
      });
    } else reader.raw();
  });
  return check;
}
