import { type Files, pathFault } from "../work.ts";
import { byId, onClick } from "./dom.ts";
import type { Editor } from "./editor.ts";

/** Lets a visitor add, rename and delete files. `change` gets the new files, and the one to show. */
export function offerFileDialog(editor: Editor, change: (files: Files, path?: string) => void): void {
  const [dialog, input, fault] = [
    byId<HTMLDialogElement>("file-dialog"),
    byId<HTMLInputElement>("file-path"),
    byId("file-fault"),
  ];
  let renamed: string | undefined;

  function open(path: string | undefined): void {
    renamed = path;
    input.value = path ?? "";
    fault.replaceChildren();
    byId("file-title").replaceChildren(path ? "Rename the file" : "Add a file");
    byId("file-delete").hidden = !path || editor.files.size === 1;
    dialog.showModal();
  }

  const others = (): [string, string][] => [...editor.files].filter(([path]) => path !== renamed);

  onClick("add-file", () => open(undefined));
  onClick("rename-file", () => open(editor.path));
  onClick("file-cancel", () => dialog.close());
  onClick("file-delete", () => {
    dialog.close();
    if (confirm(`Delete ${renamed}?`)) change(new Map(others()));
  });
  byId("file-form").addEventListener("submit", (event) => {
    event.preventDefault();
    const path = input.value.trim().replaceAll("\\", "/").replace(/^\.\//, "");
    const reason = pathFault(path, [...new Map(others()).keys()]);
    if (reason) return fault.replaceChildren(reason);
    dialog.close();
    const files = new Map(Array.from(editor.files, ([name, text]) => [name === renamed ? path : name, text]));
    change(renamed ? files : files.set(path, ""), path);
  });
}
