import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The licences of the packages in one of esbuild's bundles, whose paths start at `root`. */
export function noticesOf({ inputs }, root) {
  const bundled = new Set(
    Object.keys(inputs).flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []),
  );
  const notices = [...bundled].map((path) => {
    const folder = join(root, path);
    const { name, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const texts = readdirSync(folder)
      .filter((file) => /^licen[cs]e/i.test(file))
      .map((file) => readFileSync(join(folder, file), "utf8"));
    return [`${name} (${license})`, ...texts].join("\n\n");
  });
  return notices.join("\n\n");
}
