// What signing in has in common, whoever the vendor is.
import { homeOf, pathIn, type Surroundings } from "@terrace/system";

const RENEW_EARLY_MS = 120_000;

/** A relative path starts in the working directory, and one with `~` in the home folder. */
export const placeOf = (surroundings: Surroundings, path: string): string =>
  /^~([/\\]|$)/.test(path) ? homeOf(surroundings) + path.slice(1) : pathIn(surroundings.workingDirectory, path);

/** For what a library takes only from the process. Going on would sign in with other settings than were asked for. */
export function refuseOwnValues({ environment }: Surroundings, variables: readonly string[]): void {
  const name = variables.find((name) => (environment[name] || "") !== (process.env[name] || ""));
  if (name) throw new Error(`for this way of signing in, ${name} must be the same as in the process's own environment`);
}

/** Keeps what `obtain` gives until shortly before `expires`, in milliseconds since 1970. A failure is not kept. */
export function keptFresh<Kept extends { readonly expires: number }>(obtain: () => Promise<Kept>): () => Promise<Kept> {
  let kept: Kept | undefined;
  return async () => {
    if (!kept || !(kept.expires - RENEW_EARLY_MS > Date.now())) kept = await obtain();
    return kept;
  };
}
