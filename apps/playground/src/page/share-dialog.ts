import { messageOf } from "@terrace/diagnostics";
import { fragmentOf } from "../link.ts";
import type { Work } from "../work.ts";
import { byId, notify, onClick } from "./dom.ts";

/** A state keeps sensitive values in the clear, also those that have left the files. */
const MARKS_A_SECRET = /"sensitive"\s*:\s*true|"sensitive_attributes"\s*:\s*\[\s*[^\s\]]/;

export function offerShareDialog(current: () => Work): void {
  const [dialog, link, note] = [
    byId<HTMLDialogElement>("share-dialog"),
    byId<HTMLInputElement>("share-link"),
    byId("share-note"),
  ];

  async function share(): Promise<void> {
    const { files, state } = current();
    const isSecret = state !== undefined && MARKS_A_SECRET.test(state);
    link.value = new URL(await fragmentOf({ files, state: isSecret ? undefined : state }), location.href).href;
    const applied = isSecret
      ? " The state has sensitive values, so it is left out."
      : state
        ? " It holds the state too."
        : "";
    note.replaceChildren(`The link itself holds all your files, for anyone who has it.${applied}`);
    dialog.showModal();
    link.select();
  }

  async function copy(): Promise<void> {
    link.select();
    await navigator.clipboard.writeText(link.value);
    note.replaceChildren("Copied.");
  }

  onClick("share", () => share().catch((thrown) => notify(messageOf(thrown))));
  onClick("share-copy", () =>
    copy().catch(() => note.replaceChildren("The link is selected. Copy it with your keyboard.")),
  );
  onClick("share-close", () => dialog.close());
}
