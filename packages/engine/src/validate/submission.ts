/** Has a provider look at a block's arguments, and reports what it says. It may halt. */
export type Submission = () => Promise<unknown>;
