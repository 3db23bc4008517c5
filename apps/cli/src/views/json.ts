import { LANGUAGE_VERSION } from "@terrace/addrs";
import { diagnosticToJson } from "@terrace/render/diagnostics";
import { plain } from "@terrace/render/style";
import { type JsonInput, stringifyJson } from "@terrace/values";
import { write } from "../terminal/output.ts";
import { TERRACE_VERSION } from "../version.ts";
import { toReport, type View } from "./view.ts";

const UI_VERSION = "1.3";

function emit(level: string, message: string, fields: object): void {
  const head = {
    "@level": level,
    "@message": message,
    "@module": "terraform.ui",
    "@timestamp": new Date().toISOString(),
  };
  write("stdout", `${stringifyJson({ ...head, ...fields } as JsonInput)}\n`);
}

/** Terraform's machine-readable stream: one event a line, the first of which gives the versions. */
export function jsonView(): View {
  const versions = { terraform: LANGUAGE_VERSION, terrace: TERRACE_VERSION, ui: UI_VERSION };
  emit("info", `Terrace ${TERRACE_VERSION}`, { ...versions, type: "version" });
  return {
    json: true,
    paint: plain,

    say(message, event) {
      if (event || message.trim() !== "") emit("info", message.trim(), event ?? { type: "log" });
    },

    report(diagnostics, about) {
      for (const diagnostic of toReport(diagnostics)) {
        const [level, title] = diagnostic.severity === "error" ? ["error", "Error"] : ["warn", "Warning"];
        const fields = { ...about, diagnostic: diagnosticToJson(diagnostic), type: "diagnostic" };
        emit(level, `${title}: ${diagnostic.summary}`, fields);
      }
    },
  };
}
