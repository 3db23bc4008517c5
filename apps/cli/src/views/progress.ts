import { formatResourceInstance } from "@terrace/addrs";
import type { EngineEvent } from "@terrace/engine";
import { printable } from "@terrace/render/style";
import { resourceFields } from "./events.ts";
import type { View } from "./view.ts";

const REMINDER_MS = 10_000;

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

const duration = (seconds: number): string =>
  seconds < 60 ? `${seconds}s` : `${Math.floor(seconds / 60)}m${seconds % 60}s`;

/** Shows the engine's events as they come, with a reminder of what is taking long, and counts what was done. */
export class Progress {
  readonly counts = { add: 0, change: 0, remove: 0 };
  readonly #view: View;
  readonly #running = new Map<string, { event: TimedEvent; since: number; reminders: number }>();
  readonly #timer = setInterval(() => this.#remind(), 1000).unref();

  constructor(view: View) {
    this.#view = view;
  }

  end(): void {
    clearInterval(this.#timer);
  }

  show(event: EngineEvent): void {
    const name = nameOf(event);
    if ("action" in event) this.#showTimed(name, event);
    else if ("provisioner" in event) {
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
    } else if (event.kind === "refresh-start") {
      this.#say(name, `Refreshing state...${idNote(event)}`, event, "refresh_start", idFields(event));
    } else if (event.kind === "refresh-complete" && this.#view.json) {
      this.#say(name, `Refresh complete${idNote(event)}`, event, "refresh_complete", idFields(event));
    } else if (event.kind === "import-start" && !this.#view.json) {
      this.#say(name, `Preparing import...${idNote(event)}`, event, "log", {});
    }
  }

  #showTimed(name: string, event: TimedEvent): void {
    const { kind, action } = event;
    const [doing, noun] = WORDS[action];
    const key = `${action} ${name}`;
    if (kind.endsWith("start")) {
      this.#running.set(key, { event, since: Date.now(), reminders: 0 });
      this.#say(name, `${doing}...${idNote(event)}`, event, typeOf(event, "start"), { action, ...idFields(event) });
      return;
    }
    const seconds = Math.round((Date.now() - (this.#running.get(key)?.since ?? Date.now())) / 1000);
    this.#running.delete(key);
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
    for (const work of this.#running.values()) {
      if (Date.now() - work.since < (work.reminders + 1) * REMINDER_MS) continue;
      const { event } = work;
      const seconds = (++work.reminders * REMINDER_MS) / 1000;
      const text = `Still ${WORDS[event.action][0].toLowerCase()}... [${duration(seconds)} elapsed]`;
      this.#say(nameOf(event), text, event, typeOf(event, "progress"), {
        action: event.action,
        elapsed_seconds: seconds,
      });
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
