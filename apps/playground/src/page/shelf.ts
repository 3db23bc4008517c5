// Each example and each link that was opened has a place of its own in the browser's storage, so none replaces another.
import { messageOf } from "@terrace/diagnostics";
import { type Work, workFromJson, workToJson } from "../work.ts";
import { notify } from "./dom.ts";

const WORK = "terrace.work.";
const CURRENT = "terrace.current";

/** What could not be stored, so that it at least outlasts a change of example. */
const unsaved = new Map<string, Work>();

/** A browser may deny a page its storage altogether. */
function reading<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export const savedTitles = (): string[] =>
  [
    ...new Set([
      ...(reading(() => Object.keys(localStorage)) ?? [])
        .filter((key) => key.startsWith(WORK))
        .map((key) => key.slice(WORK.length)),
      ...unsaved.keys(),
    ]),
  ].sort((a, b) => a.localeCompare(b, "en", { numeric: true }));

/** Nothing if there is no such work, or it cannot be read. */
export const savedWork = (title: string): Work | undefined =>
  unsaved.get(title) ?? reading(() => workFromJson(localStorage.getItem(WORK + title) ?? ""));

export function save(title: string, work: Work): void {
  try {
    localStorage.setItem(WORK + title, workToJson(work));
    unsaved.delete(title);
  } catch (thrown) {
    unsaved.set(title, work);
    notify(`This browser did not save your work, so a reload would lose it. ${messageOf(thrown)}`);
  }
}

export function forget(title: string): void {
  unsaved.delete(title);
  reading(() => localStorage.removeItem(WORK + title));
}

/** What this tab had open, or else any tab. */
export const lastTitle = (): string | undefined =>
  reading(() => sessionStorage.getItem(CURRENT) ?? localStorage.getItem(CURRENT) ?? undefined);

export function noteTitle(title: string): void {
  reading(() => [sessionStorage, localStorage].map((storage) => storage.setItem(CURRENT, title)));
}

/** Tells of work that another tab has saved. */
export function onSavedElsewhere(listener: (title: string) => void): void {
  addEventListener("storage", ({ key }) => key?.startsWith(WORK) && listener(key.slice(WORK.length)));
}
