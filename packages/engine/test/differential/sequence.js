import { Dice } from "./generate/dice.js";
import { nextStep } from "./generate/steps.js";
import { newTree } from "./generate/tree.js";
import { ask, referenceFor } from "./peers.js";
import { EMPTY_STATE, withStableIds } from "./states.js";

const STEPS = 4;

/**
 * The steps of the sequence with this number, each with its peer's answer. A step starts from the state that the peer
 * left, so the sequence is the same whatever Terrace does, and one difference does not cause the next.
 */
export function* sequence(number) {
  const dice = new Dice(number);
  let [tree, state] = [newTree(dice), EMPTY_STATE];
  for (let index = 0; index < STEPS; index++) {
    const next = nextStep(dice, tree, state, index === 0);
    const answer = ask(referenceFor(next.step), next.step);
    yield { name: `${number}.${index}`, step: next.step, features: next.features, answer };
    // A refused edit is taken back.
    if (answer.state) [tree, state] = [next.tree, withStableIds(answer.state, state)];
  }
}
