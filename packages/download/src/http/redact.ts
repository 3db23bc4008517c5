const HARMLESS_PARAMETERS = new Set(["ref", "depth", "archive", "checksum", "version", "region"]);

/** Text fit to show: in each URL in it, the user, the password and any query value that may be a key become `***`. */
export const redactUrls = (text: string): string =>
  text
    .replace(/(:\/\/)([^/\s?#]*)@/g, (whole, start, user) => (user === "git" ? whole : `${start}***@`))
    .replace(/([?&])([^=&\s?]+)=[^&\s"']+/g, (whole, start, name) =>
      HARMLESS_PARAMETERS.has(name) ? whole : `${start}${name}=***`,
    );
