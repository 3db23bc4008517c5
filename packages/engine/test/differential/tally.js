import { join } from "node:path";
import { effectsOf } from "./coverage.js";
import { sizeOf, writeReproduction } from "./reproduction.js";

const KEPT_OF_A_KIND = 5;

function entry(map, key, fresh) {
  if (!map.has(key)) map.set(key, fresh);
  return map.get(key);
}

const sequenceOf = (name) => name.split(".")[0];

/** What a run has seen: how often each feature had an effect, and the smallest steps with each kind of difference. */
export class Tally {
  #features = new Map();
  #kinds = new Map();
  #tolerated = new Map();
  #sequences = new Set();
  #differing = new Set();

  get hasDifferences() {
    return this.#differing.size > 0;
  }

  /** Takes what `sequence` yields. */
  addStep(recorded) {
    this.#sequences.add(sequenceOf(recorded.name));
    for (const [feature, shows] of Object.entries(effectsOf(recorded))) {
      const counts = entry(this.#features, feature, { steps: 0, effects: 0 });
      counts.steps++;
      if (shows) counts.effects++;
    }
  }

  addDifferences(judged) {
    for (const { kind, tolerated } of judged.differences) {
      const group = entry(tolerated ? this.#tolerated : this.#kinds, tolerated ?? kind, { hits: new Set(), kept: [] });
      group.hits.add(sequenceOf(judged.name));
      if (!tolerated) this.#differing.add(sequenceOf(judged.name));
      if (group.kept.includes(judged)) continue;
      group.kept = [...group.kept, judged].sort((a, b) => sizeOf(a.step) - sizeOf(b.step)).slice(0, KEPT_OF_A_KIND);
    }
  }

  /** Writes a folder for each kind, whose steps sort smallest first. */
  write(folder) {
    for (const [kind, { kept }] of this.#kinds) {
      const name = kind.toLowerCase().match(/\w+/g).join("-").slice(0, 120);
      for (const [rank, judged] of kept.entries())
        writeReproduction(join(folder, name, `${rank + 1}-step-${judged.name}`), judged);
    }
  }

  get featureTable() {
    const column = (value) => String(value).padStart(7);
    const rows = [...this.#features]
      .sort(([a], [b]) => a.localeCompare(b))
      .map(([feature, { steps, effects }]) => `${column(steps)}${column(effects)}  ${feature}`);
    return ["  Steps Effect  Feature", ...rows].join("\n");
  }

  get differenceTable() {
    const rows = (groups) =>
      [...groups]
        .sort(([, a], [, b]) => b.hits.size - a.hits.size)
        .map(
          ([kind, { hits, kept }]) =>
            `${String(hits.size).padStart(7)}  ${kind}  [${kept.map(({ name }) => name).join(" ")}]`,
        );
    return [
      "Sequences with a tolerated difference, and the smallest steps:",
      ...rows(this.#tolerated),
      "\nSequences with a difference, and the smallest steps:",
      ...rows(this.#kinds),
      `\n${this.#differing.size} of ${this.#sequences.size} sequences differ.`,
    ].join("\n");
  }
}
