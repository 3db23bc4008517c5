import type { Action } from "@terrace/plan";
import type { Paint } from "./style.ts";

const SYMBOLS: Record<Action, readonly [symbol: string, meaning: string]> = {
  create: ["  +", "create"],
  update: ["  ~", "update in-place"],
  delete: ["  -", "destroy"],
  "delete-then-create": ["-/+", "destroy and then create replacement"],
  "create-then-delete": ["+/-", "create replacement and then destroy"],
  read: [" <=", "read (data resources)"],
  forget: ["  .", "forget"],
  "no-op": ["   ", ""],
};

/** Three columns wide. */
export const actionSymbol = (action: Action, paint: Paint): string =>
  SYMBOLS[action][0].replace(/[-+~]|<=/g, (sign) =>
    (sign === "+" ? paint.green : sign === "-" ? paint.red : sign === "~" ? paint.yellow : paint.cyan)(sign),
  );

/** A line for each of the symbols that these actions have. */
export const legendOf = (used: ReadonlySet<Action>, paint: Paint): string[] =>
  (Object.keys(SYMBOLS) as Action[])
    .filter((action) => action !== "no-op" && used.has(action))
    .map((action) => `${actionSymbol(action, paint)} ${SYMBOLS[action][1]}`);
