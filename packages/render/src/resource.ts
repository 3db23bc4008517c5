import type { Resource } from "@terrace/addrs";
import type { BlockSchema } from "@terrace/schema";
import { deepMarks, markPaths, type Path, SENSITIVE, type Value, valueAt } from "@terrace/values";
import { compare, present } from "./diff/compare.ts";
import { forcingOf, withoutChanges } from "./diff/diff.ts";
import { printDiff } from "./diff/print.ts";
import { type Paint, quote } from "./style.ts";

export interface ResourceView {
  readonly resource: Resource;
  readonly schema: BlockSchema | undefined;
  readonly before: Value;
  readonly after: Value;
  readonly replacePaths?: readonly Path[];
  /** Shows what is unchanged too. */
  readonly whole?: boolean;
  /** Shows `after` alone and without symbols, as nothing has been decided about it. */
  readonly unplanned?: boolean;
}

/** `terraform_data` copies its input to its output and loses the marks on the way. */
export function withEchoesHidden({
  resource,
  before,
  after,
}: Pick<ResourceView, "resource" | "before" | "after">): [before: Value, after: Value] {
  const hasSecretInput = (side: Value): boolean => Boolean(deepMarks(valueAt(side, ["input"]) ?? side) & SENSITIVE);
  const echoes = resource.type === "terraform_data" && (hasSecretInput(before) || hasSecretInput(after));
  const hide = (side: Value): Value => (echoes ? markPaths(side, [["output"]], SENSITIVE) : side);
  return [hide(before), hide(after)];
}

/** `resource "type" "name" { … }`, from the middle of a line whose text starts after `margin`. */
export function renderResource(view: ResourceView, margin: string, paint: Paint): string {
  const { resource, schema, replacePaths = [], whole, unplanned } = view;
  const [before, after] = withEchoesHidden(view).map(present);
  const place = { objects: schema, forcing: forcingOf(replacePaths), whole };
  const diff = (before || after) && compare(unplanned ? undefined : before, after, place);
  const body = diff ? printDiff(unplanned ? withoutChanges(diff) : diff, margin, paint) : "{}";
  return `${resource.mode === "managed" ? "resource" : resource.mode} ${quote(resource.type)} ${quote(resource.name)} ${body}`;
}
