import type { ProjectEvent, ResourceEvent } from "../events.ts";
import type { Log } from "./log.ts";

function logStep(log: Log, event: ResourceEvent): void {
  const [kind, stage] = event.type.replace("_op", "").split("_");
  const step = "action" in event ? event.action : "provisioner" in event ? `provisioner ${event.provisioner}` : kind;
  const what = `${event.address}${event.deposed ? ` (deposed object ${event.deposed})` : ""}: ${step}`;
  if (stage === "start") log.begin(what, "debug", what);
  else if (stage !== "progress") log.end(what, stage === "errored" ? "failed" : "done");
}

/** Logs the course of a call from its events. */
export function logEvent(log: Log, event: ProjectEvent): void {
  if ("resource" in event) logStep(log, event);
  else if ("invocation" in event) {
    if (event.type !== "action_progress") log.write("debug", `${event.address}: ${event.type.replace("_", " ")}`);
  } else if (event.type === "phase_start") log.begin("phase", "info", event.phase);
  else if (event.type === "phase_end") log.end("phase", "ended");
  else if (event.type === "planned_change") log.write("debug", `${event.address}: planned to ${event.action}`);
  else if (event.type === "download_progress") log.write("trace", event.message);
  else if ("message" in event) log.write("info", event.message);
  else if (event.type === "init_step") {
    log.end("init");
    log.begin("init", "info", `initialise the ${event.step}`);
  }
}
