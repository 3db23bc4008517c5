import { formatResource, type InstanceKey, parseReference, type Reference } from "@terrace/addrs";
import type { ModuleCall } from "@terrace/config";
import { isQueryFile } from "@terrace/config/internal";
import { type Diagnostic, span } from "@terrace/diagnostics";
import type { ModuleUse } from "@terrace/graph";
import { type ReferenceExpression, staticKey } from "@terrace/parser";

/** A reference's subject, with the key under which a frame holds its value. */
export interface Binding {
  readonly reference: Reference;
  readonly key: string;
  /** It names a `list` block, whose type and name the reference has as if it were a resource. */
  readonly isList?: boolean;
}

const bindings = new WeakMap<ReferenceExpression, Binding | Diagnostic>();

function keyOf(reference: Reference): string {
  if (reference.kind === "resource") return formatResource(reference.resource);
  if (reference.kind === "self") return "self";
  return `${reference.kind === "variable" ? "var" : reference.kind}.${reference.name}`;
}

/** Only in a query file does `list` begin the address of a list. Elsewhere it is a resource type like any other. */
function listBinding(node: ReferenceExpression): Binding | undefined {
  const [type, name] = node.steps;
  if (node.name !== "list" || !isQueryFile(node.file.name) || type?.kind !== "attribute" || name?.kind !== "attribute")
    return undefined;
  const resource = { mode: "managed", type: type.name, name: name.name } as const;
  const reference = { kind: "resource", resource, range: span(node, name), used: 2 } as const;
  return { reference, key: `list.${formatResource(resource)}`, isList: true };
}

/** Parses a reference once, however many instances evaluate it. */
export function bind(node: ReferenceExpression): Binding | Diagnostic {
  let binding = bindings.get(node);
  if (!binding) {
    const reference = parseReference(node);
    binding = listBinding(node) ?? ("severity" in reference ? reference : { reference, key: keyOf(reference) });
    bindings.set(node, binding);
  }
  return binding;
}

/** Which output a reference to a module call reads. The graph and evaluation must agree on this, so both ask here. */
export function moduleUse(node: ReferenceExpression, call: ModuleCall): ModuleUse {
  const whole = { kind: "module", name: call.name } as const;
  const [, first, second] = node.steps;
  const kind = call.repetition?.kind;
  const repeated = kind === "count" || kind === "for_each";
  // A splat wraps a map in a list, so the name after it is an instance's key.
  if (!first || (first.kind === "splat" && kind === "for_each")) return whole;
  const outputStep = repeated || first.kind === "splat" ? second : first;
  if (!outputStep || (first.kind === "splat" && outputStep.kind !== "attribute")) return whole;
  const output = staticKey(outputStep);
  if (typeof output !== "string") return whole;
  const plainKey = outputStep === first || (first.kind === "index" && staticKey(first) !== undefined);
  return { ...whole, output, indirect: !plainKey || outputStep.kind !== "attribute" };
}

/** The one instance that a reference to a resource names, if its key is written out. The graph and evaluation both ask here. */
export function literalKey({ steps }: ReferenceExpression, { reference }: Binding): InstanceKey {
  const step = steps[reference.used];
  return step?.kind === "index" ? staticKey(step) : undefined;
}
