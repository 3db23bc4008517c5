import { formatResourceInstance } from "@terrace/addrs";
import type { EngineEvent } from "@terrace/engine";
import { printable } from "@terrace/render/style";
import { Activity, duration } from "./activity.ts";
import { resourceFields } from "./events.ts";
import type { LiveDisplay } from "./live.ts";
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

type TimedEvent = Extract<EngineEvent, { action: unknown }>;

/**
 * Shows the engine's events as they come, and counts what was done. With a live display only what has ended gets a line
 * of its own. Without one, so do each start and a reminder of what is taking long.
 */
export class Progress {
  readonly counts = { add: 0, change: 0, remove: 0 };
  readonly #view: View;
  readonly #activity: Activity;
  readonly #live: LiveDisplay | undefined;
  readonly #timer: NodeJS.Timeout | undefined;
  #refreshed = 0;

  constructor(view: View, activity = new Activity("Working", "apply-start", 0), live?: LiveDisplay) {
    this.#view = view;
    this.#activity = activity;
    this.#live = live;
    this.#timer = live ? undefined : setInterval(() => this.#remind(), 1000).unref();
  }

  /** With a live display, where the view allows one. */
  static async begin(view: View, activity: Activity): Promise<Progress> {
    const live = view.live ? new (await import("./live.ts")).LiveDisplay(activity, view.paint) : undefined;
    return new Progress(view, activity, live);
  }

  end(): void {
    clearInterval(this.#timer);
    this.#live?.end();
    if (!this.#live || this.#refreshed === 0) return;
    this.#view.say(`Refreshed ${this.#refreshed} ${this.#refreshed === 1 ? "object" : "objects"}.`);
  }

  show(event: EngineEvent): void {
    const name = nameOf(event);
    if ("action" in event) this.#showTimed(name, event);
    else if ("provisioner" in event) this.#showProvisioner(name, event);
    else if (event.kind === "refresh-start") {
      this.#activity.start(name, REFRESHING, event);
      if (!this.#live) this.#say(name, `${REFRESHING}...${idNote(event)}`, event, "refresh_start", idFields(event));
    } else if (event.kind === "refresh-complete") {
      this.#activity.finish(name, REFRESHING, event);
      this.#refreshed++;
      if (this.#view.json)
        this.#say(name, `Refresh complete${idNote(event)}`, event, "refresh_complete", idFields(event));
    } else if (event.kind === "import-start" && !this.#view.json) {
      this.#say(name, `Preparing import...${idNote(event)}`, event, "log", {});
    }
    this.#live?.refresh();
  }

  #showProvisioner(name: string, event: Extract<EngineEvent, { provisioner: unknown }>): void {
    const { provisioner } = event;
    if (event.kind === "provision-output") {
      this.#say(`${name} (${provisioner})`, event.line, event, "provision_progress", {
        provisioner,
        output: event.line,
      });
    } else if (event.kind === "provision-start") {
      this.#say(name, `Provisioning with '${provisioner}'...`, event, "provision_start", { provisioner });
    } else if (this.#view.json) {
      const outcome = event.kind === "provision-complete" ? "complete" : "errored";
      this.#say(name, `(${provisioner}) Provisioning ${outcome}`, event, `provision_${outcome}`, { provisioner });
    }
  }

  #showTimed(name: string, event: TimedEvent): void {
    const { kind, action } = event;
    const [doing, noun] = WORDS[action];
    if (kind.endsWith("start")) {
      this.#activity.start(name, doing, event);
      if (this.#live) return;
      this.#say(name, `${doing}...${idNote(event)}`, event, typeOf(event, "start"), { action, ...idFields(event) });
      return;
    }
    const seconds = this.#activity.finish(name, doing, event);
    const outcome = kind.endsWith("complete") ? "complete" : "errored";
    if (kind === "apply-complete") {
      if (action === "create") this.counts.add++;
      else if (action === "update") this.counts.change++;
      else if (action === "delete" && event.address.mode === "managed") this.counts.remove++;
    }
    const fields = { action, ...idFields(event), elapsed_seconds: seconds };
    this.#say(
      name,
      `${noun} ${outcome} after ${duration(seconds)}${idNote(event)}`,
      event,
      typeOf(event, outcome),
      fields,
    );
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
      this.#say(name, text, event, typeOf(event, "progress"), { action: event.action, elapsed_seconds: seconds });
    }
  }

  #say(name: string, text: string, { address }: EngineEvent, type: string, fields: object): void {
    const view = this.#view;
    if (view.json) view.say(`${name}: ${text}`, { hook: { resource: resourceFields(address), ...fields }, type });
    else view.say(`${view.paint.bold(`${printable(name)}:`)} ${printable(text).replaceAll("\n", "\\n")}`);
  }
}

const nameOf = ({ address, deposed }: EngineEvent): string =>
  `${formatResourceInstance(address)}${deposed ? ` (deposed object ${deposed})` : ""}`;

const typeOf = ({ kind }: TimedEvent, stage: string): string =>
  `${kind.startsWith("apply") ? "apply" : "ephemeral_op"}_${stage}`;

const idNote = (event: EngineEvent): string => ("id" in event && event.id ? ` [id=${event.id}]` : "");

const idFields = (event: EngineEvent): object =>
  "id" in event && event.id ? { id_key: "id", id_value: event.id } : {};
