export { filesInMemory } from "./model/files.ts";
export type { Choices, FileReader, Installation, WorkspaceOptions } from "./options.ts";
export type {
  Completion,
  Completions,
  Declared,
  Edit,
  Hover,
  InlayHint,
  Outline,
  Part,
  Place,
  Problem,
  Renaming,
  Signature,
  Span,
  VariableFiles,
} from "./results.ts";
export { Workspace } from "./workspace.ts";
