import { type Json, stringifyJson } from "@terrace/values";
import { at, leavesOf, membersOf } from "../json-parts.ts";

/** A shorter secret is looked for only as a whole string, since it would be found in nearly any text. */
const SHORTEST_PART = 4;

/** The strings that are sensitive somewhere. A provider may copy one to an attribute, or into an error, that has no mark. */
export class KnownSecrets {
  readonly #texts = new Set<string>();

  /** Adds the strings of a value that its mask covers. */
  add(value: Json | undefined, mask: Json | undefined): void {
    if (mask !== true) for (const [key, inner] of membersOf(mask)) this.add(at(value, key), inner);
    else for (const leaf of leavesOf(value)) if (typeof leaf === "string" && leaf !== "") this.#texts.add(leaf);
  }

  /** Adds those of a plan in the form of `show -json`: in its changes, and in its prior state, which has the data sources. */
  addPlan(plan: Json | undefined): void {
    const entries = [...membersOf(at(plan, "resource_changes")), ...membersOf(at(plan, "resource_drift"))];
    const outputs = membersOf(at(plan, "output_changes")).map(([, change]) => change);
    for (const change of [...entries.map(([, entry]) => at(entry, "change")), ...outputs]) {
      for (const side of ["before", "after"]) this.add(at(change, side), at(change, `${side}_sensitive`));
    }
    for (const [, invocation] of membersOf(at(plan, "action_invocations")))
      this.add(at(invocation, "config_values"), at(invocation, "config_sensitive"));
    this.#addModule(at(plan, "prior_state", "values", "root_module"));
  }

  #addModule(module: Json | undefined): void {
    for (const [, resource] of membersOf(at(module, "resources")))
      this.add(at(resource, "values"), at(resource, "sensitive_values"));
    for (const [, child] of membersOf(at(module, "child_modules"))) this.#addModule(child);
  }

  /** Whether some text holds one, as it is or as JSON writes it. */
  showIn(text: string): boolean {
    for (const secret of this.#texts) {
      const quoted = stringifyJson(secret);
      if (text.includes(quoted)) return true;
      if (secret.length >= SHORTEST_PART && (text.includes(secret) || text.includes(quoted.slice(1, -1)))) return true;
    }
    return false;
  }
}
