import type { Path } from "@terrace/values";

/** A place where a value breaks a rule. The message never shows a value. */
export interface Breach {
  readonly path: Path;
  readonly message: string;
}

/** A list of one breach, for checks that return lists. */
export const breach = (path: Path, message: string): Breach[] => [{ path, message }];
