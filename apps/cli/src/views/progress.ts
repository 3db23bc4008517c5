import type { ActionEvent, ProjectEvent, ResourceEvent } from "@terrace/project";
import { actionEvent, actionLine, invocationName, resourceFields } from "@terrace/render/internal";
import { printable } from "@terrace/render/style";
import { plainLines } from "../terminal/plain-lines.ts";
import { Activity, duration } from "./activity.ts";
import { LiveDisplay } from "./live.ts";
import type { View } from "./view.ts";

const REMINDER_MS = 10_000;
const REFRESHING = "Refreshing state";

/** For each action: what is being done, and the noun for having done it. */
const WORDS = {
  create: ["Creating", "Creation"],
  read: ["Reading", "Read"],
  update: ["Modifying", "Modifications"],
  delete: ["Destroying", "Destruction"],
  forget: ["Removing from the state", "Removal"],
  open: ["Opening", "Opening"],
  renew: ["Renewing", "Renewal"],
  close: ["Closing", "Closing"],
} as const;
const READ_IN_STREAM = ["Refreshing", "Refresh"] as const;

type TimedEvent = Extract<ResourceEvent, { action: unknown }>;

/**
 * Shows the events of one phase as they come. With a live display only what has ended gets a line
 * of its own. Without one, so do each start and a reminder of what is taking long.
 */
export class Progress {
  readonly #view: View;
  readonly #activity: Activity;
  readonly #live: LiveDisplay | undefined;
  readonly #timer: NodeJS.Timeout | undefined;
  readonly #applies: boolean;
  #refreshed = 0;

  constructor(view: View, activity = new Activity("Working", "apply_start", 0), live?: LiveDisplay, applies = false) {
    this.#applies = applies;
    this.#view = view;
    this.#activity = activity;
    this.#live = live;
    this.#timer = live ? undefined : setInterval(() => this.#remind(), 1000).unref();
  }

  end(): void {
    clearInterval(this.#timer);
    this.#live?.end();
    if (!this.#live || this.#refreshed === 0) return;
    this.#view.say(`Refreshed ${this.#refreshed} ${this.#refreshed === 1 ? "object" : "objects"}.`);
  }

  show(event: ResourceEvent): void {
    const name = nameOf(event);
    if ("action" in event) this.#showTimed(name, event);
    else if ("provisioner" in event) this.#showProvisioner(name, event);
    else if (event.type === "refresh_start") {
      this.#activity.start(name, REFRESHING, event);
      if (!this.#live) this.#say(name, `${REFRESHING}...${idNote(event)}`, event, "refresh_start", idFields(event));
    } else if (event.type === "refresh_complete") {
      this.#activity.finish(name, REFRESHING, event);
      this.#refreshed++;
      if (this.#view.json)
        this.#say(name, `Refresh complete${idNote(event)}`, event, "refresh_complete", idFields(event));
    } else if (!this.#view.json) {
      const [start, end] = this.#applies ? ["Importing...", "Import complete"] : ["Preparing import..."];
      const words = event.type === "import_start" ? start : end;
      const note = event.identity ? ` [identity=${event.identity}]` : idNote(event);
      if (words) this.#say(name, words + note, event, "log", {});
    }
    this.#live?.refresh();
  }

  showAction(event: ActionEvent): void {
    const starts = event.type === "action_start";
    if (starts) this.#activity.start(invocationName(event), "Invoking", event);
    else if (event.type !== "action_progress") this.#activity.finish(invocationName(event), "Invoking", event);
    if (this.#view.json) this.#view.say(...actionEvent(event));
    else if (!starts || !this.#live) this.#view.say(actionLine(event));
  }

  #showProvisioner(name: string, event: Extract<ResourceEvent, { provisioner: unknown }>): void {
    const { provisioner } = event;
    if (event.type === "provision_progress") {
      for (const output of this.#view.json ? [event.output] : plainLines(event.output))
        this.#say(`${name} (${provisioner})`, output, event, "provision_progress", { provisioner, output });
    } else if (event.type === "provision_start") {
      this.#say(name, `Provisioning with '${provisioner}'...`, event, "provision_start", { provisioner });
    } else if (this.#view.json) {
      const outcome = event.type === "provision_complete" ? "complete" : "errored";
      this.#say(name, `(${provisioner}) Provisioning ${outcome}`, event, `provision_${outcome}`, { provisioner });
    }
  }

  #showTimed(name: string, event: TimedEvent): void {
    const { type, action } = event;
    const [doing, noun] = action === "read" && this.#view.json ? READ_IN_STREAM : WORDS[action];
    if (type.endsWith("start")) {
      this.#activity.start(name, doing, event);
      if (this.#live) return;
      this.#say(name, `${doing}...${idNote(event)}`, event, type, { action, ...idFields(event) });
      return;
    }
    const seconds = this.#activity.finish(name, doing, event);
    const outcome = type.endsWith("complete") ? "complete" : "errored";
    const fields = { action, ...idFields(event), elapsed_seconds: seconds };
    this.#say(name, `${noun} ${outcome} after ${duration(seconds)}${idNote(event)}`, event, type, fields);
  }

  #remind(): void {
    for (const work of this.#activity.running.values()) {
      const { name, doing, since, event } = work;
      const due = Math.floor((performance.now() - since) / REMINDER_MS);
      if (due <= work.reminders || !("action" in event)) continue;
      work.reminders = due;
      const seconds = (due * REMINDER_MS) / 1000;
      const id = "id" in event && event.id ? `id=${event.id}, ` : "";
      const text = `Still ${doing.toLowerCase()}... [${id}${duration(seconds)} elapsed]`;
      this.#say(name, text, event, event.type.replace("start", "progress"), {
        action: event.action,
        elapsed_seconds: seconds,
      });
    }
  }

  #say(name: string, text: string, { resource }: ResourceEvent, type: string, fields: object): void {
    const view = this.#view;
    if (view.json) view.say(`${name}: ${text}`, { hook: { resource: resourceFields(resource), ...fields }, type });
    else view.say(`${view.paint.bold(`${printable(name)}:`)} ${printable(text).replaceAll("\n", "\\n")}`);
  }
}

/** Draws each phase of a call, with a live display where the view allows one. */
export function drawProgress(view: View): (event: ProjectEvent) => void {
  let progress: Progress | undefined;
  return (event) => {
    if ("resource" in event) progress?.show(event);
    else if ("invocation" in event) progress?.showAction(event);
    else if (event.type === "phase_end") progress?.end();
    else if (event.type === "phase_start") progress = begin(view, event);
  };
}

function begin(view: View, { phase, round, expected }: Extract<ProjectEvent, { type: "phase_start" }>): Progress {
  if (phase === "import") return new Progress(view);
  if (phase === "plan" && round > 1)
    view.say(`\n${view.paint.bold(`Round ${round}: planning what was deferred.`)}`, { type: "log" });
  const activity =
    phase === "plan"
      ? new Activity("Planning", "refresh_start", expected)
      : new Activity("Applying", "apply_start", expected);
  return new Progress(view, activity, view.live ? new LiveDisplay(activity, view.paint) : undefined, phase === "apply");
}

const nameOf = ({ address, deposed }: ResourceEvent): string =>
  `${address}${deposed ? ` (deposed object ${deposed})` : ""}`;

const idNote = (event: ResourceEvent): string => ("id" in event && event.id ? ` [id=${event.id}]` : "");

const idFields = (event: ResourceEvent): object =>
  "id" in event && event.id ? { id_key: "id", id_value: event.id } : {};
