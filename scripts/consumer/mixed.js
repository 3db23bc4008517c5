import * as imported from "./imported.js";
import required from "./required.cjs";
import use from "./use.cjs";

for (const [name, library] of Object.entries(imported)) {
  if (Object.keys(library).some((key) => library[key] !== required[name][key]))
    throw new Error(`There are two copies of ${name}.`);
}
use(imported).then(() => console.log("works"));
