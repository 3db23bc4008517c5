export type { ModuleFiles } from "./files.ts";
export { definitionOf, mentionsIn, referencesTo } from "./look-up.ts";
export type { Mention } from "./mentions.ts";
export { ModuleEditor } from "./module-editor.ts";
export type { RenameOptions, TextEdit } from "./rename.ts";
export { renameEdits } from "./rename.ts";
