import fc from "fast-check";
import { waitsFor } from "./graphs.js";

/** A module's outline. Members are keyed as in `"resource a"`, and give their uses. Each node has a unique `id`. */
export function outlineOf({ members = {}, children = {}, uses = [] }, prefix = "") {
  const node = (kind, name, itsUses) => ({ id: `${prefix}${name || kind}`, kind, name, uses: [...itsUses] });
  return {
    expand: node("expand", "", uses),
    close: node("close", "", []),
    members: Object.entries(members).map(([key, itsUses]) => {
      const [kind, name] = key.split(" ");
      const member = node(kind, name, itsUses);
      return kind === "validation" ? { ...member, id: `${member.id}!` } : member;
    }),
    children: new Map(Object.entries(children).map(([name, child]) => [name, outlineOf(child, `${prefix}${name}.`)])),
  };
}

export const modulesIn = (outline) => [outline, ...[...outline.children.values()].flatMap(modulesIn)];
export const nodesIn = (outline) =>
  modulesIn(outline).flatMap(({ expand, close, members }) => [expand, close, ...members]);

/** Each node that can hold a reference, with the module in which that reference is written. */
const usersIn = (root) =>
  modulesIn(root).flatMap((module) =>
    [
      ...module.members.filter(({ kind }) => kind !== "variable"),
      ...[...module.children.values()].flatMap((child) => [
        child.expand,
        ...child.members.filter(({ kind }) => kind === "variable"),
      ]),
    ].map((user) => ({ user, module })),
  );

/** Every use that a module allows, with the node whose value it cannot do without. */
function possibleUses(module) {
  const local = module.members
    .filter(({ kind }) => kind !== "output")
    .map((needs) => ({ use: { kind: needs.kind, name: needs.name }, needs }));
  const calls = [...module.children].flatMap(([name, child]) => [
    { use: { kind: "module", name }, needs: child.close },
    { use: { kind: "module", name, output: "missing" }, needs: child.expand, wants: child.close },
    ...child.members
      .filter(({ kind }) => kind === "output")
      .flatMap((needs) => [
        { use: { kind: "module", name, output: needs.name }, needs },
        { use: { kind: "module", name, output: needs.name, indirect: true }, needs, wants: child.close },
      ]),
  ]);
  return [...local, ...calls];
}

const nesting = (root) =>
  modulesIn(root).flatMap(({ expand, close, members, children }) => [
    { from: close, to: expand },
    ...[...members.map((member) => ({ expand: member, close: member })), ...children.values()].flatMap((inner) => [
      { from: inner.expand, to: expand },
      { from: close, to: inner.close },
    ]),
  ]);

function shape(depth) {
  const kinds = fc.array(fc.constantFrom("variable", "local", "resource", "output"), { minLength: 1, maxLength: 4 });
  const children = depth === 0 ? fc.constant([]) : fc.array(shape(depth - 1), { maxLength: 2 });
  return fc.tuple(kinds, children, fc.boolean()).map(([list, called, repeated]) => ({
    members: Object.fromEntries(list.map((kind, index) => [`${kind} ${kind[0]}${index}`, []])),
    // The same module may be called twice.
    children: Object.fromEntries([...called, ...(repeated ? called.slice(0, 1) : [])].map((one, i) => [`m${i}`, one])),
  }));
}

/** Plain data for `configure`, so that a failure shrinks and prints. */
export const recipes = fc.record({
  shape: shape(2),
  picks: fc.array(fc.tuple(fc.nat(999), fc.nat(999)), { maxLength: 30, size: "max" }),
});

/**
 * Makes an outline whose values have no cycle, though outputs may feed their own module. `needs` and `wants` are an
 * independent model of its hard and soft edges. `closing` lists the uses that were left out for closing a cycle.
 */
export function configure({ shape: given, picks }) {
  const root = outlineOf(given);
  const users = usersIn(root);
  const model = { root, needs: nesting(root), wants: [], closing: [] };
  for (const [index, [who, what]] of picks.entries()) {
    const { user, module } = users[who % users.length] ?? {};
    const options = module ? possibleUses(module) : [];
    if (options.length === 0) continue;
    const { use, needs, wants } = options[what % options.length];
    const placed = { ...use, range: { file: { name: "main.tf", text: "" }, start: index, end: index + 1 } };
    const edge = { from: user, to: needs };
    if (needs === user || waitsFor(model.needs, needs, user)) {
      model.closing.push({ use: placed, edge });
      continue;
    }
    user.uses.push(placed);
    model.needs.push(edge);
    if (wants) model.wants.push({ from: user, to: wants });
  }
  return model;
}

/** The same nodes, with every list of declarations and uses backwards. It changes the nodes' uses in place. */
export function reversed({ expand, close, members, children }) {
  for (const node of [expand, ...members]) node.uses.reverse();
  const called = [...children].map(([name, child]) => [name, reversed(child)]);
  return { expand, close, members: members.toReversed(), children: new Map(called.reverse()) };
}
