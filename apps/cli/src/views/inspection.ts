import { isIdentifier, quote } from "@terrace/parser";
import type { Data, InspectedResource, InspectedValue, Inspection, Mask, Masked } from "@terrace/project";
import { type Paint, printable } from "@terrace/render/style";
import { JsonNumber } from "@terrace/values";

/** Each resource with its arguments, then the root module's locals and outputs. */
export function* describeInspection(
  { resources, locals, outputs, complete }: Inspection,
  paint: Paint,
): Iterable<string> {
  const place = ({ range, instances_unknown }: InspectedResource | InspectedValue): string =>
    `# ${printable(range.filename)}:${range.start.line}${instances_unknown ? " (the number of instances is unknown)" : ""}`;
  for (const resource of resources) {
    const body = describe({ ...resource, value: resource.values }, "");
    yield `${place(resource)}\n${paint.bold(printable(resource.address))} ${body}\n`;
  }
  for (const values of [locals, outputs].map((all) => all.filter(({ module }) => module === ""))) {
    for (const value of values) yield `${paint.bold(printable(value.address))} = ${describe(value, "")}`;
    if (values.length > 0) yield "";
  }
  const open = resources.filter((resource) => resource.instances_unknown).length;
  const known = resources.length - open;
  const more = open > 0 ? `, and ${open} more that stand${open === 1 ? "s" : ""} for an unknown number` : "";
  yield `${known} resource instance${known === 1 ? "" : "s"}${more}. Provider defaults are not included.`;
  if (!complete) yield "The list may be incomplete, as a part of the configuration could not be read.";
}

function partOf<T extends Data | Mask>(whole: T | undefined, step: string | number): T | undefined {
  return whole && typeof whole === "object" && Object.hasOwn(whole, step)
    ? (whole as Record<string, T>)[step]
    : undefined;
}

function describe({ value, unknown, sensitive }: Masked, margin: string): string {
  if (sensitive === true) return "(sensitive value)";
  if (unknown === true) return "(unknown)";
  if (value instanceof JsonNumber) return value.text;
  if (typeof value === "string") return quote(value);
  if (typeof value !== "object" || value === null) return String(value);
  const inner = `${margin}  `;
  const part = (step: string | number): string =>
    describe(
      {
        value: partOf<Data>(value, step),
        unknown: partOf(unknown, step) ?? false,
        sensitive: partOf(sensitive, step) ?? false,
      },
      inner,
    );
  if (Array.isArray(value)) {
    const items = value.map((_, index) => part(index));
    const line = `[${items.join(", ")}]`;
    return line.length <= 80 && !line.includes("\n")
      ? line
      : `[\n${items.map((item) => `${inner}${item},\n`).join("")}${margin}]`;
  }
  const keys = [...new Set([value, unknown, sensitive].flatMap((object) => Object.keys(object)))].sort();
  const rows = keys.map((key) => [isIdentifier(key) ? key : quote(key), part(key)] as const);
  const width = rows.reduce((widest, [name]) => Math.max(widest, name.length), 0);
  const lines = rows.map(([name, text]) => `${inner}${name.padEnd(width)} = ${text}\n`);
  return lines.length === 0 ? "{}" : `{\n${lines.join("")}${margin}}`;
}
