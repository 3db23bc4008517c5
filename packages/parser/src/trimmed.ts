/** A copy with no spare room. V8 gives a list that was pushed to room for 17, which doubles the size of a tree. */
export const trimmed = <T>(list: readonly T[]): T[] => list.slice();
