import { placeOf } from "@terrace/diagnostics";
import type { Cause, CausedChange, CauseGroup, CauseSummary } from "@terrace/plan";
import { fold, type Paint, printable } from "./style.ts";

// Together these keep the text near a hundred lines, whatever the plan's size.
const MOST_GROUPS = 10;
const MOST_ROWS = 8;

function grouped<T>(items: readonly T[], keyOf: (item: T) => string): [T, ...T[]][] {
  const groups = new Map<string, [T, ...T[]]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

function totals(changes: readonly CausedChange[]): string {
  const replaced = changes.filter(({ action }) => action === "replace").length;
  const deleted = changes.length - replaced;
  return [replaced && counted(replaced, "replacement"), deleted && counted(deleted, "deletion")]
    .filter(Boolean)
    .join(" and ");
}

function rowsOf(changes: readonly CausedChange[], paint: Paint): string[] {
  const blocks = grouped(changes, ({ block, action }) => `${action} ${block}`);
  const rows = blocks.slice(0, blocks.length > MOST_ROWS ? MOST_ROWS - 1 : undefined).map((members) => {
    const [{ address, block, action, deposed }] = members;
    const name =
      members.length > 1 ? `${block} (${members.length} instances)` : `${address}${deposed ? " (deposed)" : ""}`;
    const forcing = [...new Set(members.flatMap(({ attributes }) => attributes))].join(", ");
    return `${action === "delete" ? `  ${paint.red("-")}` : paint.yellow("-/+")} ${printable(name)}${forcing && paint.dim(`, by ${printable(forcing)}`)}`;
  });
  const rest = blocks.slice(rows.length);
  if (rest.length > 0) rows.push(`… and ${totals(rest.flat())} in ${rest.length} more blocks`);
  return rows.map((row) => `  ${row}`);
}

const placed = ({ range }: Cause): string => (range ? ` (${placeOf(range)})` : "");

/** Groups whose causes differ only in their subjects, such as many tainted instances of one block, are drawn as one. */
function renderAlike(alike: readonly [CauseGroup, ...CauseGroup[]], paint: Paint, width: number | undefined): string {
  const changes = alike.flatMap((group) => group.changes);
  const others = alike.length > 1 ? `, like ${counted(alike.length - 1, "other")},` : "";
  const sentences = alike[0].causes.map((cause) =>
    printable(`${cause.subject}${others} ${cause.text}${placed(cause)}`),
  );
  const lines =
    sentences.length === 1
      ? [paint.bold(fold(`${totals(changes)}: ${sentences[0]}`, width, "  "))]
      : [
          paint.bold(`${totals(changes)}: the plan does not tell which of these is the cause`),
          ...sentences.map((one) => fold(`    ? ${one}`, width, "      ")),
        ];
  return [...lines, ...rowsOf(changes, paint)].join("\n");
}

/** Each first cause with the blocks that it replaces or deletes. It is cut short, and says how much it leaves out. */
export function renderCauseSummary({ groups, deferred }: CauseSummary, paint: Paint, width?: number): string {
  const caveat = deferred > 0 ? ` It puts off ${counted(deferred, "change")}, which may replace or delete more.` : "";
  if (groups.length === 0) return `This plan replaces and deletes nothing.${caveat}`;
  const changesOf = (some: readonly CauseGroup[]): CausedChange[] => some.flatMap(({ changes }) => changes);
  const sizeOf = (some: readonly CauseGroup[]): number => some.reduce((size, { changes }) => size + changes.length, 0);
  const all = grouped(groups, ({ causes }) =>
    causes
      .map((cause) => `${cause.kind} ${cause.text}${placed(cause)}${cause.kind === "variable" ? cause.subject : ""}`)
      .join(),
  ).sort((a, b) => sizeOf(b) - sizeOf(a));
  const rest = all.slice(MOST_GROUPS).flat();
  return [
    `This plan has ${totals(changesOf(groups))}.${caveat}`,
    ...all.slice(0, MOST_GROUPS).map((alike) => renderAlike(alike, paint, width)),
    ...(rest.length > 0
      ? [`… and ${totals(changesOf(rest))} from ${counted(rest.length, "more cause")}. -json lists all.`]
      : []),
  ].join("\n\n");
}
